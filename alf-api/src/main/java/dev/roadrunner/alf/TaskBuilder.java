package dev.roadrunner.alf;

import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;

/**
 * Describes a partitioned task. All its arrays or grids have the same shape, and are cut at the
 * same places; their elements may differ, and an element may be a struct or a whole row (a sequence
 * layout). A task with neither data nor a range calls its kernel once.
 */
public interface TaskBuilder extends TaskOptions<TaskBuilder> {
  /** Adds an input array. */
  default TaskBuilder in(MemorySegment data, MemoryLayout element) {
    return in(Grid.of(data, element));
  }

  /** Adds an input array whose blocks have {@code ghost} more elements on each side. */
  default TaskBuilder in(MemorySegment data, MemoryLayout element, Edge edge, int ghost) {
    return in(Grid.of(data, element), edge, ghost);
  }

  /** Adds an input grid. It may be the very same cells as an output, but no other overlap. */
  TaskBuilder in(Grid grid);

  /**
   * Adds an input grid whose tiles have a ghost zone, corners included. It must not overlap an
   * output.
   *
   * @param edge what the ghost zone holds beyond the grid
   * @param ghost the width on each side: one for all axes, or one for each, outermost first
   */
  TaskBuilder in(Grid grid, Edge edge, int... ghost);

  /**
   * Adds the entries of ragged rows as an input. The task then runs over those rows, in blocks of
   * about equal bytes, and its other arrays have an element for each row. A block always has whole
   * rows: one that is too long for the local store is seen in place.
   */
  TaskBuilder in(Ragged rows, MemorySegment entries, MemoryLayout element);

  /** Adds the entries of ragged rows as an output. */
  TaskBuilder out(Ragged rows, MemorySegment entries, MemoryLayout element);

  /** Adds the entries of ragged rows, to be updated in place. */
  TaskBuilder inOut(Ragged rows, MemorySegment entries, MemoryLayout element);

  /** Adds an output array, which the kernel writes in full. */
  default TaskBuilder out(MemorySegment data, MemoryLayout element) {
    return out(Grid.of(data, element));
  }

  /** Adds an output grid, which the kernel writes in full. */
  TaskBuilder out(Grid grid);

  /** Adds an array that is updated in place. */
  default TaskBuilder inOut(MemorySegment data, MemoryLayout element) {
    return inOut(Grid.of(data, element));
  }

  /** Adds a grid that is updated in place. */
  TaskBuilder inOut(Grid grid);

  /** Runs over the indices from 0 up to {@code count}, with or without arrays of that length. */
  TaskBuilder range(long count);

  /**
   * Sets the size of a block instead of leaving it to the runtime. Blocks at the far edges may be
   * smaller. A floating-point reduction rounds differently with another grain.
   *
   * @param extents one for each axis, outermost first; or, for a grid, the most cells in a tile;
   *     or, for ragged rows, how many of average length
   */
  TaskBuilder grain(long... extents);

  /**
   * Applies a stencil {@code steps} times, each step's {@code out(0)} being the next one's {@code
   * in(0)}. The last leaves its result in the output, and the input is not changed. The bits are
   * those of separate tasks, but several steps are taken in one visit to a tile, so the kernel sees
   * blocks of varying size and computes some cells more than once. The task may allocate a spare
   * grid.
   */
  TaskBuilder repeat(long steps);

  /** As {@link #repeat(long)}, with a spare grid that the task overwrites. It may be the input. */
  TaskBuilder repeat(long steps, Grid spare);

  /**
   * Checks the description and starts the task. What the caller wrote before is visible to the
   * kernel. The builder may be submitted again.
   *
   * @throws LocalStoreOverflowException if the smallest block does not fit
   * @throws IllegalArgumentException if shapes differ, an output is read-only or overlaps other
   *     data, or a segment is closed or confined to a thread
   * @throws IllegalStateException if the pool is closed
   */
  Task submit();
}
