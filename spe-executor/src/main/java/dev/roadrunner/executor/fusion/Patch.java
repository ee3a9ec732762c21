package dev.roadrunner.executor.fusion;

import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.executor.mfc.StridedCopy;
import java.lang.foreign.MemorySegment;

/**
 * A dense row-major buffer that holds a box of a grid's cells. The box may reach beyond the grid.
 */
record Patch(MemorySegment memory, long cellBytes, Axes origin, Axes extents) {
  /** The box that has {@code margin} more cells on each side of another, at the start of memory. */
  static Patch around(
      MemorySegment memory, long cellBytes, Axes origin, Axes extents, Axes margin) {
    Axes grown = extents.plus(margin, 2);
    return new Patch(
        memory.asSlice(0, grown.volume() * cellBytes), cellBytes, origin.plus(margin, -1), grown);
  }

  /**
   * Fills a box of this patch from another patch.
   *
   * @param from the source of the box's first cell
   * @param steps for each axis, 1 to advance through the source, or 0 to repeat a cell
   */
  void fill(Axes at, Axes size, Patch source, Axes from, Axes steps) {
    long rowBytes = extents.column() * cellBytes;
    long sourceRowBytes = steps.row() * source.extents.column() * cellBytes;
    for (long z = 0; z < size.plane(); z++) {
      long to = offset(at.with(0, at.plane() + z));
      long start = source.offset(from.with(0, from.plane() + z * steps.plane()));
      if (steps.column() == 1) {
        long bytes = size.column() * cellBytes;
        StridedCopy.copy(
            source.memory, start, sourceRowBytes, memory, to, rowBytes, size.row(), bytes);
        continue;
      }
      for (long x = 0; x < size.column(); x++, to += cellBytes) {
        StridedCopy.copy(
            source.memory, start, sourceRowBytes, memory, to, rowBytes, size.row(), cellBytes);
      }
    }
  }

  private long offset(Axes cell) {
    Axes at = cell.plus(origin, -1);
    return extents.index(at.plane(), at.row(), at.column()) * cellBytes;
  }
}
