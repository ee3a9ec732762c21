package dev.roadrunner.alf;

import java.time.Duration;

/** Builds one explicit block after another, without garbage. Not thread-safe. */
public interface BlockWriter extends TransferLists<BlockWriter> {
  /**
   * Makes this a multi-use block: its kernel is called this often, in order and on one SPE, with
   * new lists each time. The task must {@link BlockQueueBuilder#lists build its lists on the SPE}.
   */
  BlockWriter iterations(long count);

  /** Adds an integer parameter, numbered after the task's own. */
  BlockWriter parameter(long value);

  /** Adds a floating-point parameter, numbered after the task's own. */
  BlockWriter parameter(double value);

  /**
   * Hands the block over and starts the next, waiting while the queue is full. What the caller
   * wrote before is visible to the kernel. If the task has failed or was cancelled, this throws
   * what {@link Task#await} would, once its kernels have stopped.
   *
   * @throws WaitInterruptedException if interrupted; the writer keeps the block
   * @throws IllegalStateException if the queue is finished, or a kernel of the same pool would wait
   */
  void enqueue();

  /**
   * As {@link #enqueue()}, but gives up when the queue stays full for {@code timeout}.
   *
   * @return whether the block was handed over; if not, the writer keeps it for another try
   */
  boolean tryEnqueue(Duration timeout);
}
