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
   * Adds an output that shares the local store bytes of an input, so that the two need the room of
   * one. What the kernel writes to it shows in that input.
   */
  BlockQueueBuilder outOver(int input, MemorySegment data, MemoryLayout element, long capacity);

  /**
   * Has each block build its lists on the SPE, usually from its parameters. The kernel then gets
   * each {@code out} buffer at its full capacity, and writes as much of it as {@code outputs} will
   * list.
   *
   * @param inputs lists {@code in} and {@code inOut}, before the kernel
   * @param outputs lists {@code out} after the kernel, so size and place may depend on the result
   */
  BlockQueueBuilder lists(ListMaker inputs, ListMaker outputs);

  /**
   * Gives each run of this many blocks to one instance, in order, so that they can pass values
   * through the context. A bundle starts once it is whole or the queue is finished.
   */
  BlockQueueBuilder bundle(int blocks);

  /** Fixes the number of instances, at most one for each SPE. All start before the first block. */
  BlockQueueBuilder instances(int count);

  /** Deals bundles round robin over the fixed {@link #instances}. */
  BlockQueueBuilder cyclic();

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
