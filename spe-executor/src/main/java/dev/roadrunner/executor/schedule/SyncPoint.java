package dev.roadrunner.executor.schedule;

import java.util.concurrent.CompletableFuture;

/**
 * A mark among a job's blocks. Its callback runs once all blocks before it are stored.
 *
 * @param isBarrier whether later blocks wait for the callback to return
 */
record SyncPoint(
    long position, boolean isBarrier, Runnable callback, CompletableFuture<Void> passed) {}
