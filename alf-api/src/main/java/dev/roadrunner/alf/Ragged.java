package dev.roadrunner.alf;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/**
 * Rows of different lengths that lie one after another, as in a sparse matrix in CSR form. It is
 * immutable as long as the caller leaves the offsets alone, and any number of tasks may share it.
 */
public final class Ragged {
  private final MemorySegment starts;
  private final boolean wide;

  private Ragged(MemorySegment starts, boolean wide) {
    this.starts = starts;
    this.wide = wide;
  }

  /**
   * Checks the offsets, in one pass over them.
   *
   * @param starts for n rows, n + 1 offsets: where each row starts, and where the last one ends
   * @param layout {@code JAVA_INT} or {@code JAVA_LONG}
   */
  public static Ragged of(MemorySegment starts, ValueLayout layout) {
    boolean wide = layout instanceof ValueLayout.OfLong;
    if (!(wide || layout instanceof ValueLayout.OfInt)
        || layout.order() != ByteOrder.nativeOrder()) {
      throw new IllegalArgumentException("row offsets are JAVA_INT or JAVA_LONG, not " + layout);
    }
    long count = Grid.of(starts, layout).extent(0);
    if (count == 0) {
      throw new IllegalArgumentException("n rows need n + 1 offsets, but there are none");
    }
    long last = 0;
    for (long row = 0; row < count; row++) {
      long start = offset(starts, wide, row);
      if (start < last) {
        throw new IllegalArgumentException(
            "row offsets must not be negative or fall, but offset %d is %d, after %d"
                .formatted(row, start, last));
      }
      last = start;
    }
    return new Ragged(starts, wide);
  }

  /** For runtimes: reads an offset from a segment of longs or ints. */
  public static long offset(MemorySegment starts, boolean wide, long row) {
    return wide
        ? starts.getAtIndex(JAVA_LONG_UNALIGNED, row)
        : starts.getAtIndex(JAVA_INT_UNALIGNED, row);
  }

  /** The number of rows. */
  public long rows() {
    return starts.byteSize() / (wide ? Long.BYTES : Integer.BYTES) - 1;
  }

  /** The index of a row's first entry; for {@link #rows}, the end of the last row. */
  public long start(long row) {
    return offset(starts, wide, row);
  }

  /** The offsets. */
  public MemorySegment starts() {
    return starts;
  }

  /** Whether the offsets are longs. */
  public boolean isWide() {
    return wide;
  }
}
