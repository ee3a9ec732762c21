package dev.roadrunner.executor.pipeline;

import dev.roadrunner.alf.Ragged;
import dev.roadrunner.alf.spi.RowCuts;
import dev.roadrunner.alf.spi.Tiling;
import dev.roadrunner.executor.engine.Run;
import java.lang.foreign.MemorySegment;

/** Shapes blocks of ragged rows. */
final class RaggedShaper implements BlockShaper {
  private final RowCuts cuts;
  private final Tiling bounds;
  private final MemorySegment starts;

  /** Blocks mostly come in order, and then each starts where the last one ended. */
  private long nextBlock = -1;

  private long nextRow;

  RaggedShaper(RowCuts cuts, Tiling bounds, MemorySegment starts) {
    this.cuts = cuts;
    this.bounds = bounds;
    this.starts = starts;
  }

  @Override
  public boolean shape(Frame frame, long block, Run run) {
    long rows = bounds.shape().column();
    long first = block == nextBlock ? nextRow : cuts.firstRow(starts, block, 0, rows);
    nextRow =
        cuts.firstRow(starts, block + 1, first, Math.min(rows, first + bounds.tile().column()));
    nextBlock = block + 1;
    long firstEntry = Ragged.offset(starts, cuts.wide(), first);
    long entries = Ragged.offset(starts, cuts.wide(), nextRow) - firstEntry;
    long skipped = firstEntry - Ragged.offset(starts, cuts.wide(), 0);
    frame.setSpan(first, nextRow - first);
    frame.setFirstEntry(firstEntry);
    for (Buffer buffer : frame.buffers) {
      if (buffer.operand.ragged()) {
        long size = buffer.operand.elementBytes();
        buffer.setContiguous(skipped * size, entries * size);
      } else {
        TileShaper.place(buffer, frame, bounds.shape());
      }
    }
    return true;
  }
}
