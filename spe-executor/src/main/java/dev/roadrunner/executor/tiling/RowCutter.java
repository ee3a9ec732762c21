package dev.roadrunner.executor.tiling;

import dev.roadrunner.alf.Ragged;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.RowCuts;
import dev.roadrunner.alf.spi.Tiling;
import dev.roadrunner.executor.store.StoreBudget;
import java.util.List;

/** Cuts ragged rows into blocks of about equal bytes. */
public final class RowCutter {
  /** Three sets of such blocks fit the default store, each with room for a long last row. */
  private static final long BLOCK_WEIGHT = 32 << 10;

  /** The least that a row weighs, so that empty rows are spread out too. */
  private static final long ROW_OVERHEAD = 8;

  /** The cuts, with a tiling that bounds the rows of a block. */
  public record Choice(RowCuts cuts, Tiler.Choice bounds) {}

  private RowCutter() {}

  /**
   * Chooses the cuts.
   *
   * @param grain the rows of average length in a block, or 0 to choose
   */
  public static Choice cut(Ragged rows, List<Operand> operands, Room room, long grain) {
    long rowWeight = ROW_OVERHEAD;
    long entryWeight = 0;
    for (Operand operand : operands) {
      rowWeight += operand.ragged() ? 0 : operand.elementBytes();
      entryWeight += operand.ragged() ? operand.elementBytes() : 0;
    }
    long count = rows.rows();
    long last = Math.max(0, count - 1);
    long lastPosition = last * rowWeight + (rows.start(last) - rows.start(0)) * entryWeight;
    double average =
        (double) rowWeight
            + (double) (rows.start(count) - rows.start(0))
                * (double) entryWeight
                / (double) (last + 1);
    long weight =
        grain > 0
            ? StoreBudget.bytes(average, Math.min(grain, last + 1))
            : Math.min(BLOCK_WEIGHT, StoreBudget.bytes(average, Tiler.cellsPerBlock(count)));
    // Blocks that are the leaves of a reduction must not depend on the room in the store.
    boolean fixed = grain > 0 || Tiler.hasRoundingReduction(room.residents());
    while (true) {
      long mostRows = Math.min(Math.ceilDiv(weight, rowWeight), last + 1);
      List<Operand> buffers = sized(operands, weight, mostRows, entryWeight);
      int depth = room.depth(buffers, 0);
      if (depth == room.maxDepth() || (depth > 0 && (fixed || weight <= rowWeight))) {
        long blocks = count == 0 ? 0 : lastPosition / weight + 1;
        Axes most = new Axes(1, 1, mostRows);
        return new Choice(
            new RowCuts(rows.isWide(), rowWeight, entryWeight, weight, blocks),
            new Tiler.Choice(new Tiling(new Axes(1, 1, count), most), buffers, depth, 0));
      }
      if (fixed || weight <= rowWeight) {
        throw room.overflow("a block of ragged rows", buffers, 0, "use a smaller grain");
      }
      weight /= 2;
    }
  }

  private static List<Operand> sized(
      List<Operand> operands, long weight, long rows, long entryWeight) {
    // A block with more entries is seen in place, so a coarse grain need not fit.
    long entries = 3 * Math.min(weight, BLOCK_WEIGHT) / 2 / entryWeight;

    return operands.stream()
        .map(
            o ->
                o.withBufferBytes(
                    StoreBudget.bytes((double) (o.ragged() ? entries : rows), o.elementBytes())))
        .toList();
  }
}
