package dev.roadrunner.alf;

import java.time.Duration;

/**
 * Builds one explicit block after another, without garbage. Not thread-safe.
 *
 * <p>Each call adds an entry to a buffer's transfer list. Entries count in elements, and lie packed
 * in the buffer in the order given. One that leaves its segment, overflows its buffer or would
 * write a table throws {@code IllegalArgumentException} and discards the block being built.
 */
public interface BlockWriter {
  /** Gathers {@code count} elements from {@code first} on. */
  default BlockWriter in(int buffer, long first, long count) {
    return in(buffer, first, count, 1, count);
  }

  /** Gathers {@code rows} runs of {@code count} elements that start {@code stride} apart. */
  BlockWriter in(int buffer, long first, long count, long rows, long stride);

  /** Scatters {@code count} elements to {@code first} on. */
  default BlockWriter out(int buffer, long first, long count) {
    return out(buffer, first, count, 1, count);
  }

  /** Scatters {@code rows} runs of {@code count} elements that start {@code stride} apart. */
  BlockWriter out(int buffer, long first, long count, long rows, long stride);

  /** Gathers, and later scatters, {@code count} elements from {@code first} on. */
  default BlockWriter inOut(int buffer, long first, long count) {
    return inOut(buffer, first, count, 1, count);
  }

  /** Gathers, and later scatters, {@code rows} runs that start {@code stride} apart. */
  BlockWriter inOut(int buffer, long first, long count, long rows, long stride);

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
