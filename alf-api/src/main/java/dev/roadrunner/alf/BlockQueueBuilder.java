package dev.roadrunner.alf;

import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;

/**
 * Describes a task of explicit work blocks. Each buffer is tied to the segment that its transfer
 * lists point into, and has a capacity in elements. Buffers may share a segment; the caller sees to
 * it that no block writes what another block of the task reads or writes.
 */
public interface BlockQueueBuilder extends TaskOptions<BlockQueueBuilder> {
  /** Adds a buffer that is gathered from {@code data} before the kernel runs. */
  BlockQueueBuilder in(MemorySegment data, MemoryLayout element, long capacity);

  /** Adds a buffer that is scattered to {@code data} after the kernel has run. */
  BlockQueueBuilder out(MemorySegment data, MemoryLayout element, long capacity);

  /** Adds a buffer that is gathered, then scattered to the same places. */
  BlockQueueBuilder inOut(MemorySegment data, MemoryLayout element, long capacity);

  /**
   * Sets how many blocks may wait before enqueuing blocks: 1 to 2^20, and 4,096 by default. It also
   * blocks while their lists take up 128 MB, at 40 bytes an entry.
   */
  BlockQueueBuilder queueDepth(int blocks);

  /**
   * Checks the description and starts the task, with no blocks yet.
   *
   * @throws LocalStoreOverflowException if the buffers do not fit
   * @throws IllegalArgumentException if an output is read-only, or a segment is closed or confined
   * @throws IllegalStateException if the pool is closed
   */
  BlockQueue open();
}
