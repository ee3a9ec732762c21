package dev.roadrunner.alf;

/** What a task did. */
public record Statistics() {}
