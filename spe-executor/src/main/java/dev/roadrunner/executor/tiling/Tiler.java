package dev.roadrunner.executor.tiling;

import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Residents;
import dev.roadrunner.alf.spi.Tiling;
import dev.roadrunner.executor.store.LocalStore;
import dev.roadrunner.executor.store.StoreBudget;
import java.util.List;

/**
 * Picks a tile that splits the work finely and fits the local store. The choice never depends on
 * the number of SPEs or on the mode.
 */
public final class Tiler {
  /** A leaf has up to this many elements, or fewer if any are wider than 16 bytes. */
  private static final long LEAF_CELLS = 2048;

  private static final long LEAF_BUFFER_BYTES = 16 * LEAF_CELLS;

  /** Starting another contiguous piece of a transfer costs about as much as moving these bytes. */
  private static final double PIECE_BYTES = 256;

  /** A deeper pipeline has smaller tiles, which must not raise the cost of transfers by more. */
  private static final double DEPTH_TOLERANCE = 1.05;

  /** The tiles, the operands with their buffers sized to a tile, and what else a tile needs. */
  public record Choice(Tiling tiling, List<Operand> operands, int depth, long workBytes) {}

  private static final Choice ONE_CALL =
      new Choice(new Tiling(Axes.ONE, Axes.ONE), List.of(), StoreBudget.MAX_DEPTH, 0);

  private final Axes shape;
  private final List<Operand> operands;
  private final Room room;
  private final WorkArea work;
  private final long freeBytes;

  /** Prepares to tile operands that all have this shape. */
  public Tiler(Axes shape, List<Operand> operands, Room room, WorkArea work) {
    this.shape = shape;
    this.operands = operands;
    this.room = room;
    this.work = work;
    this.freeBytes = room.freeBytes();
  }

  /** Tiles of the runtime's choosing. */
  public Choice automatic() {
    if (operands.isEmpty()
        && shape.volume() == 1
        && freeBytes >= 0
        && room.forcedDepth() == 0
        && work.bytes(Axes.ONE) == 0) {
      return ONE_CALL;
    }
    long cells = Long.highestOneBit(cellsPerBlock(shape.volume()));
    if (hasRoundingReduction(room.residents())) {
      return exactly(leaf(cells));
    }
    Axes fine = limitCells(cells);
    if (fits(fine, room.maxDepth())) {
      return exactly(fine);
    }
    Axes roomiest = limitBytes(fine, room.minDepth());
    for (int depth = room.maxDepth(); depth > room.minDepth(); depth--) {
      Axes tile = limitBytes(roomiest, depth);
      if (fits(tile, depth)
          && transferCostPerCell(tile) <= DEPTH_TOLERANCE * transferCostPerCell(roomiest)) {
        return exactly(tile);
      }
    }
    return exactly(roomiest);
  }

  /** Tiles of at most this many cells; exactly so many, if the data has one axis. */
  public Choice ofCells(long cells) {
    return exactly(limitCells(cells));
  }

  /** Tiles with these extents. */
  public Choice exactly(Axes extents) {
    Axes tile = clip(extents);
    Operand[] sized = new Operand[operands.size()];
    for (int i = 0; i < sized.length; i++) {
      sized[i] = operands.get(i).withBufferBytes(bufferBytes(operands.get(i), tile));
    }
    List<Operand> buffers = List.of(sized);
    long workBytes = work.bytes(tile);
    int depth = room.depth(buffers, workBytes);
    if (depth == 0) {
      long cells = tile.volume();
      throw room.overflow(
          "a block of " + cells + (cells == 1 ? " element" : " elements"),
          buffers,
          workBytes,
          fits(Axes.ONE, room.minDepth())
              ? "use grain(" + limitBytes(tile, room.minDepth()).volume() + ")"
              : "use smaller elements or ghost zones");
    }
    return new Choice(new Tiling(shape, tile), buffers, depth, workBytes);
  }

  /**
   * Few elements may each be costly, so they still make 12 blocks or more. Many elements may each
   * be cheap, so their blocks grow until the cost of a call no longer shows.
   */
  static long cellsPerBlock(long cells) {
    long root = (long) Math.sqrt(4.5 * (double) cells);
    return Math.max(1, Math.min(cells / 12, Math.max(root, Math.min(cells / 128, 16_384))));
  }

  /**
   * The block of a task whose reduction rounds. It is a leaf of the merge tree, so it depends on
   * the shape and the widest element alone: not on strides, ghosts or the room in the store.
   */
  private Axes leaf(long fine) {
    // Only what the last stage sees counts, so that a chain has the leaves of that stage alone.
    long widest = Math.max(1, work.lastLinkBytes());
    for (Operand operand : operands) {
      if (work.lastLinkBytes() == 0 || operand.writes() || operand.index() > 0) {
        widest = Math.max(widest, operand.elementBytes());
      }
    }
    long cells =
        Long.highestOneBit(Math.clamp(LEAF_BUFFER_BYTES / widest, 1, Math.min(fine, LEAF_CELLS)));
    // Leave the outer axes a few cells each, or a stencil would move little but ghosts.
    long planes = Math.clamp(shape.plane(), 1, Math.clamp(cells / 64, 1, 4));
    long rows = Math.clamp(shape.row(), 1, Math.clamp(cells / planes / 16, 1, 8));
    long columns = Math.clamp(shape.column(), 1, cells / planes / rows);
    rows = Math.clamp(shape.row(), 1, cells / planes / columns);
    return new Axes(cells / rows / columns, rows, columns);
  }

  static boolean hasRoundingReduction(Residents residents) {
    for (int i = 0; i < residents.reductions().size(); i++) {
      if (!residents.reductions().get(i).isOrderFree()) {
        return true;
      }
    }
    return false;
  }

  private Axes clip(Axes tile) {
    return new Axes(
        Math.clamp(shape.plane(), 1, tile.plane()),
        Math.clamp(shape.row(), 1, tile.row()),
        Math.clamp(shape.column(), 1, tile.column()));
  }

  private Axes limitCells(long cells) {
    if (shape.plane() * shape.row() == 1) {
      return clip(new Axes(1, 1, cells));
    }
    Axes tile = clip(new Axes(cells, cells, cells));
    while (tile.volume() > cells) {
      tile = shrink(tile);
    }
    return tile;
  }

  private boolean fits(Axes tile, int depth) {
    return depth * setBytes(tile) + work.bytes(tile) <= freeBytes;
  }

  private Axes limitBytes(Axes start, int depth) {
    Axes tile = start;
    while (tile.volume() > 1 && !fits(tile, depth)) {
      Axes half = shrink(tile);
      // Larger blocks stream faster, so see whether a smaller cut along the same axis will do.
      int axis = half.plane() < tile.plane() ? 0 : half.row() < tile.row() ? 1 : 2;
      long quarter = half.get(axis) / 4;
      long extent = half.get(axis) + 3 * quarter;
      for (; quarter > 0 && extent > half.get(axis) && fits(half, depth); extent -= quarter) {
        if (extent < tile.get(axis) && fits(tile.with(axis, extent), depth)) {
          return tile.with(axis, extent);
        }
      }
      tile = half;
    }
    return tile;
  }

  /** Cuts the axis that hurts least to the next power of two. A tie goes to the outer axis. */
  private Axes shrink(Axes tile) {
    Axes best = tile;
    double bestCost = Double.POSITIVE_INFINITY;
    for (int axis = 0; axis < 3; axis++) {
      if (tile.get(axis) > 1) {
        Axes cut = tile.with(axis, Long.highestOneBit(tile.get(axis) - 1));
        double cost = transferCostPerCell(cut);
        if (cost < bestCost * (1 - 1e-9)) {
          best = cut;
          bestCost = cost;
        }
      }
    }
    return best;
  }

  private double transferCostPerCell(Axes tile) {
    double cost = 0;
    for (Operand operand : operands) {
      Axes moved = operand.ghost().around(tile);
      double pieces = cells(moved) / (double) moved.get(densestAxis(operand));
      cost += cells(moved) * (double) operand.elementBytes() + pieces * PIECE_BYTES;
    }
    return cost / cells(tile);
  }

  private int densestAxis(Operand operand) {
    int densest = 2;
    for (int axis = 1; axis >= 0; axis--) {
      long stride = operand.strides().get(axis);
      if (shape.get(axis) > 1 && stride > 0 && stride < operand.strides().get(densest)) {
        densest = axis;
      }
    }
    return densest;
  }

  private long setBytes(Axes tile) {
    long total = 0;
    for (int i = 0; i < operands.size(); i++) {
      Operand operand = operands.get(i);
      total += LocalStore.footprint(bufferBytes(operand, tile), operand.alignment());
    }
    return total;
  }

  private static long bufferBytes(Operand operand, Axes tile) {
    return StoreBudget.bytes(operand.ghost().around(tile), operand.elementBytes());
  }

  private static double cells(Axes extents) {
    return (double) extents.plane() * (double) extents.row() * (double) extents.column();
  }
}
