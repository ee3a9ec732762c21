package dev.roadrunner.executor.check;

import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.executor.describe.Footprint;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that a task reads or writes through one buffer. A queue's claim may stand for the like
 * entries of consecutive blocks, one on each plane of its footprint.
 */
final class Claim {
  /** The {@link #firstBlock} of a claim that is the whole task's. */
  static final long WHOLE_TASK = -1;

  /**
   * One of a task's regions.
   *
   * @param address where its segment starts
   */
  record Use(TaskNode task, String label, boolean writes, Memory memory, long address) {}

  final Use use;
  final long firstBlock;
  long lastBlock;

  // What follows changes only while the claim is in no index.
  Footprint bytes;
  long end;

  /**
   * Each cell lies within {@code width} bytes after a multiple of {@code period} from the start.
   */
  long period;

  long width;

  /** The chain of tasks that are all ordered with this claim, or a negative number if none is. */
  long chain;

  ClaimIndex.@Nullable Node node;

  Claim(Use use, Footprint bytes, long block, long chain) {
    this.use = use;
    this.firstBlock = block;
    this.lastBlock = block;
    this.chain = chain;
    this.bytes = bytes;
    measure();
  }

  long start() {
    return bytes.start();
  }

  void grow(Footprint larger, long block) {
    bytes = larger;
    lastBlock = block;
    measure();
  }

  private void measure() {
    end = bytes.start() + bytes.cellBytes();
    width = bytes.cellBytes();
    period = 0;
    if (bytes.extents().volume() == 1) {
      return;
    }
    // Rows come first, as the tiles of one matrix share the stride of their rows.
    for (int turn = 0; turn < 3; turn++) {
      int axis = (turn + 1) % 3;
      long stride = bytes.strides().get(axis);
      long span = (bytes.extents().get(axis) - 1) * stride;
      end += span;
      if (period == 0 && span > 0 && stride > width) {
        period = stride;
      } else if (period == 0 || stride % period != 0) {
        width += span;
      }
    }
  }

  /** Whether it is known to have no gaps. */
  boolean isSolid() {
    return period == 0;
  }

  boolean overlaps(Claim other) {
    return start() < other.end
        && other.start() < end
        && ((isSolid() && other.isSolid()) || bytes.overlaps(other.bytes));
  }

  /** Whether it is known to include all of the other's bytes. */
  boolean covers(Claim other) {
    return isSolid() ? start() <= other.start() && other.end <= end : bytes.equals(other.bytes);
  }

  /** The same bytes, with cells that follow each other without a gap joined into one. */
  static Footprint joined(Footprint box) {
    long cell = box.cellBytes();
    Axes extents = box.extents();
    for (int axis = 2; axis >= 0; axis--) {
      if (extents.get(axis) > 1 && box.strides().get(axis) == cell) {
        cell *= extents.get(axis);
        extents = extents.with(axis, 1);
      }
    }
    return new Footprint(box.start(), cell, extents, box.strides());
  }
}
