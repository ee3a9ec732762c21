package dev.roadrunner.alf;

import java.util.concurrent.CompletableFuture;

/**
 * The bounded queue that feeds a task of explicit work blocks. Blocks run as they arrive. It is
 * thread-safe; each feeding thread takes a {@link #writer} of its own.
 */
public interface BlockQueue extends AutoCloseable {
  /** A new writer, to be reused for any number of blocks. */
  BlockWriter writer();

  /** The task, which cannot succeed before {@link #finish}. */
  Task task();

  /**
   * Adds a prerequisite, as {@link TaskOptions#after} does.
   *
   * @throws IllegalStateException once a block is enqueued or the queue is finished
   * @throws IllegalArgumentException if that would close a dependency cycle, which it names
   */
  BlockQueue after(Task prerequisite);

  /**
   * Holds later blocks back until all earlier ones are stored and {@code callback} has returned.
   * The callback runs on a callback thread, after those of earlier marks, and fails the task if it
   * throws.
   *
   * @return completes after the callback, or with the task's failure if that comes first
   * @throws IllegalStateException if the queue is finished, or in the middle of a bundle
   */
  CompletableFuture<Void> barrier(Runnable callback);

  /** As {@link #barrier}, but holds no block back. */
  CompletableFuture<Void> notifyPoint(Runnable callback);

  /** Says that no more blocks will come, and returns the task without waiting for it. */
  Task finish();

  /** Cancels the task unless the queue was finished, so that half a job never counts as done. */
  @Override
  void close();
}
