package dev.roadrunner.executor.mfc;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.roadrunner.executor.store.LocalStore;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * A reusable gather or scatter list. Each element is a rectangle of cells: its rows are dense in
 * the local store, and its rows and columns have any strides in main memory.
 */
public final class DmaList {
  private static final int WORDS = 7;

  private final long cellBytes;
  private long[] words = new long[WORDS];
  private int length;

  /** Keeps the compiler from dropping the loads of {@link #touchLines}. */
  @SuppressWarnings("UnusedVariable")
  private int touched;

  /** Makes an empty list for cells of this size. */
  public DmaList(long cellBytes) {
    this.cellBytes = cellBytes;
  }

  /** Removes all elements. */
  public void clear() {
    length = 0;
  }

  /** Whether there are no elements. */
  public boolean isEmpty() {
    return length == 0;
  }

  /** Adds a rectangle. Offsets and strides are in bytes; {@code local} is within the buffer. */
  public void add(
      long local,
      long localRowStride,
      long main,
      long rows,
      long rowStride,
      long columns,
      long columnStride) {
    if (length == words.length) {
      words = Arrays.copyOf(words, 2 * length);
    }
    words[length] = local;
    words[length + 1] = localRowStride;
    words[length + 2] = main;
    words[length + 3] = rows;
    words[length + 4] = rowStride;
    words[length + 5] = columns;
    words[length + 6] = columnStride;
    length += WORDS;
  }

  /** The bytes that the list moves. */
  public long bytes() {
    long cells = 0;
    for (int at = 0; at < length; at += WORDS) {
      cells += words[at + 3] * words[at + 5];
    }
    return cells * cellBytes;
  }

  void transfer(boolean put, MemorySegment store, long buffer, MemorySegment main) {
    for (int at = 0; at < length; at += WORDS) {
      long local = buffer + words[at];
      long localRowStride = words[at + 1];
      long offset = words[at + 2];
      long rows = words[at + 3];
      long rowStride = words[at + 4];
      long columns = words[at + 5];
      long columnStride = words[at + 6];
      long piece = cellBytes;
      long localColumnStride = cellBytes;
      if (columns == 1 || columnStride == cellBytes) {
        // Each row is one piece, so the rows make a single strided copy.
        piece *= columns;
        columns = rows;
        columnStride = rowStride;
        localColumnStride = localRowStride;
        rows = 1;
      } else if (rows > 1 && rowStride < columnStride) {
        // A transpose. Walk main memory in its own order, and take the strides in the local store.
        columns = words[at + 3];
        columnStride = words[at + 4];
        localColumnStride = words[at + 1];
        rows = words[at + 5];
        rowStride = words[at + 6];
        localRowStride = cellBytes;
        if (!put) {
          touchLines(main, offset, rows, rowStride, columns * columnStride - columnStride);
        }
      }
      for (long row = 0; row < rows; row++, local += localRowStride, offset += rowStride) {
        if (put) {
          StridedCopy.copy(
              store, local, localColumnStride, main, offset, columnStride, columns, piece);
        } else {
          StridedCopy.copy(
              main, offset, columnStride, store, local, localColumnStride, columns, piece);
        }
      }
    }
  }

  /** Java has no prefetch. These loads overlap far better than a copy's, cell by cell, would. */
  private void touchLines(MemorySegment main, long offset, long rows, long rowStride, long reach) {
    int sum = 0;
    for (long row = 0, at = offset; row < rows; row++, at += rowStride) {
      for (long line = 0; line <= reach; line += LocalStore.LINE) {
        sum += main.get(JAVA_BYTE, at + line);
      }
    }
    touched = sum;
  }
}
