package dev.roadrunner.alf.spi;

import dev.roadrunner.alf.Ragged;
import java.io.Serializable;
import java.lang.foreign.MemorySegment;

/**
 * The pure function from a block's number to its ragged rows. A row's position is the weight of all
 * rows and entries before it, and block b has the rows whose position lies in the b-th stretch of
 * {@code blockWeight}. A block has none if a long row covers its whole stretch.
 *
 * @param wide whether the offsets, which are the task's last shared region, are longs
 */
public record RowCuts(boolean wide, long rowWeight, long entryWeight, long blockWeight, long blocks)
    implements Serializable {
  /** The first row of a block, which is known to be from {@code low} to {@code high}. */
  public long firstRow(MemorySegment starts, long block, long low, long high) {
    long target = block * blockWeight + Ragged.offset(starts, wide, 0) * entryWeight;
    long from = low;
    for (long to = high; from < to; ) {
      long middle = (from + to) >>> 1;
      if (middle * rowWeight + Ragged.offset(starts, wide, middle) * entryWeight < target) {
        from = middle + 1;
      } else {
        to = middle;
      }
    }
    return from;
  }
}
