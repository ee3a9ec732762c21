package dev.roadrunner.executor.check;

import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.executor.describe.Footprint;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that a task reads or writes through one buffer: a {@link Footprint} that can be reused and
 * grown without garbage. A queue's claim may stand for the like entries of consecutive blocks, one
 * on each plane. Its fields must not change while it is in a {@link ClaimIndex}.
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

  Use use;
  long firstBlock = WHOLE_TASK;
  long lastBlock = WHOLE_TASK;
  long start;
  long end;
  long cellBytes;
  long planes = 1;
  long planeStride;
  long rows = 1;
  long rowStride;
  private long columns = 1;
  private long columnStride;

  /** All cells lie in stretches of {@link #width} bytes, this far apart; 0 if there is no gap. */
  long period;

  long width;

  /** The chain of tasks that are all ordered with this claim, or a negative number if none is. */
  long chain;

  /** Its place in a tree. */
  ClaimIndex.@Nullable Node node;

  boolean isInBacklog;

  /** A claim that {@link #setEntry} must complete. */
  Claim(Use use) {
    this.use = use;
  }

  /** A claim of a whole task. Cells that follow each other without a gap become one. */
  Claim(Use use, Footprint box) {
    this(use);
    start = box.start();
    cellBytes = box.cellBytes();
    chain = use.task().chain();
    columnStride = box.strides().column();
    rowStride = box.strides().row();
    planeStride = box.strides().plane();
    columns = fold(box.extents().column(), columnStride);
    rows = fold(box.extents().row(), rowStride);
    planes = fold(box.extents().plane(), planeStride);
    measure();
  }

  private long fold(long extent, long stride) {
    if (stride > cellBytes) {
      return extent;
    }
    cellBytes += (extent - 1) * stride;
    return 1;
  }

  /** Makes it one entry of a queue's block, given in bytes. */
  void setEntry(Use use, long block, long offset, long bytes, long count, long stride) {
    this.use = use;
    firstBlock = block;
    lastBlock = block;
    chain = -use.task().serial;
    start = use.address() + offset;
    cellBytes = bytes;
    rows = fold(count, stride);
    rowStride = rows == 1 ? 0 : stride;
    measure();
  }

  /** Takes in the next block's entry, which is like the last one but this much further on. */
  void repeat(long step) {
    planes++;
    planeStride = step;
    lastBlock++;
    measure();
  }

  /**
   * Takes in an entry that touches it, where neither has gaps, and forgets whose bytes are whose.
   */
  void blur(Claim entry) {
    start = Math.min(start, entry.start);
    cellBytes = Math.max(end, entry.end) - start;
    planes = 1;
    lastBlock = entry.lastBlock;
    measure();
  }

  /** Gives up the bytes that another claim covers at one end. */
  void trim(Claim other) {
    boolean front = other.start <= start;
    cellBytes = front ? end - other.end : other.start - start;
    start = front ? other.end : start;
    planes = 1;
    rows = 1;
    columns = 1;
    measure();
  }

  private void measure() {
    end = start + cellBytes;
    width = cellBytes;
    period = 0;
    // Rows come first, as the tiles of one matrix share the stride of their rows.
    measure(rows, rowStride);
    measure(columns, columnStride);
    measure(planes, planeStride);
  }

  private void measure(long extent, long stride) {
    if (extent == 1) {
      return;
    }
    long span = (extent - 1) * stride;
    end += span;
    if (period == 0 && stride > width) {
      period = stride;
    } else if (period == 0 || stride % period != 0) {
      width += span;
    }
  }

  Footprint bytes() {
    return new Footprint(
        start,
        cellBytes,
        new Axes(planes, rows, columns),
        new Axes(planeStride, rowStride, columnStride));
  }

  boolean isRecorded() {
    return node != null || isInBacklog;
  }

  /** Whether it is known to have no gaps. */
  boolean isSolid() {
    return period == 0;
  }

  boolean overlaps(Claim other) {
    return start < other.end
        && other.start < end
        && ((isSolid() && other.isSolid()) || bytes().overlaps(other.bytes()));
  }

  /**
   * Slivers do not count, or many small writes would each trim all the readers of a large range.
   */
  boolean coversAnEndOf(Claim other) {
    return isSolid()
        && other.isSolid()
        && 4 * (Math.min(end, other.end) - Math.max(start, other.start)) >= other.end - other.start
        && (start <= other.start || other.end <= end);
  }

  /** Whether it is known to include all of the other's bytes. */
  boolean covers(Claim other) {
    return isSolid() ? start <= other.start && other.end <= end : bytes().equals(other.bytes());
  }
}
