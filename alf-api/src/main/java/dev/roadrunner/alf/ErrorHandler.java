package dev.roadrunner.alf;

/**
 * Decides what becomes of a block whose kernel threw an exception. An {@code Error} or an interrupt
 * always fails the task. Handlers run on the SPE's thread, one at a time in each pool, and must not
 * wait for tasks.
 */
@FunctionalInterface
public interface ErrorHandler {
  /**
   * An answer. The block's {@code inOut} buffers, context and partial results are first restored.
   */
  enum Policy {
    /** Calls the kernel again. */
    RETRY,
    /**
     * Goes on without the block. Its outputs are zeros, and {@link Task#skipped} lists it. If it
     * builds its own lists, it stores nothing more and has no further iterations.
     */
    SKIP,
    /** Fails the task, as if there were no handler. */
    ABORT
  }

  /**
   * Answers for one failure.
   *
   * @param attempt how often this block has now failed, from 1
   */
  Policy handle(TaskFailedException failure, int attempt);
}
