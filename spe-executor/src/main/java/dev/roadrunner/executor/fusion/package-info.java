/**
 * Kernels that run several of the user's in one visit to a tile. To the pipeline each is an
 * ordinary kernel, with its intermediate results after the task's own scratch.
 */
@NullMarked
package dev.roadrunner.executor.fusion;

import org.jspecify.annotations.NullMarked;
