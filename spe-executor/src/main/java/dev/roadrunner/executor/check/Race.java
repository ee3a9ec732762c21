package dev.roadrunner.executor.check;

import dev.roadrunner.alf.CheckException;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.executor.describe.Footprint;

/** Two overlapping claims with no order between them, and the report that they make. */
record Race(Claim newer, Claim older) {
  CheckException report() {
    Footprint newerCell = firstCell(newer.bytes(), older.bytes());
    Footprint olderCell = firstCell(older.bytes(), newerCell);
    long start = Math.max(newerCell.start(), olderCell.start());
    long end =
        Math.min(
            newerCell.start() + newerCell.cellBytes(), olderCell.start() + olderCell.cellBytes());
    String kind = "overlapping blocks";
    String cure = "Keep the blocks apart, or put a barrier between them.";
    if (!newer.use.task().equals(older.use.task())) {
      kind = "unordered tasks";
      cure = "Make one a prerequisite of the other with after(...), or await the first.";
    } else if (newer.firstBlock == older.firstBlock) {
      kind = "overlapping entries";
      cure = "A block's transfers complete in any order, so write each byte once.";
    }
    return new CheckException(
        "%s: %s, and %s. %s"
            .formatted(kind, describe(newer, start, end), describe(older, start, end), cure));
  }

  private static String describe(Claim claim, long start, long end) {
    long block = claim.firstBlock;
    String who = block == Claim.WHOLE_TASK ? "" : "block " + block + " of ";
    if (claim.lastBlock > block && claim.planes == 1) {
      who = "one of blocks %d to %d of ".formatted(block, claim.lastBlock);
    } else if (claim.lastBlock > block) {
      block += firstIndex(claim.bytes(), 0, new Footprint(start, end - start, Axes.ONE, Axes.ZERO));
      who = "block " + block + " of ";
    }
    Claim.Use use = claim.use;
    return "%s%s %s bytes %d to %d of the segment of %s"
        .formatted(
            who,
            use.task().describe(block),
            use.writes() ? "writes" : "reads",
            start - use.address(),
            end - 1 - use.address(),
            use.label());
  }

  /** The first cell of a box that overlaps another, given that one does. */
  private static Footprint firstCell(Footprint box, Footprint other) {
    Footprint rest = box;
    for (int axis = 0; axis < 3; axis++) {
      long start = rest.start() + firstIndex(rest, axis, other) * rest.strides().get(axis);
      rest = new Footprint(start, rest.cellBytes(), rest.extents().with(axis, 1), rest.strides());
    }
    return rest;
  }

  /** Bisects for the lowest index along an axis at which the box overlaps the other. */
  private static long firstIndex(Footprint box, int axis, Footprint other) {
    long low = 0;
    long high = box.extents().get(axis) - 1;
    while (low < high) {
      long middle = (low + high) >>> 1;
      Axes extents = box.extents().with(axis, middle + 1);
      if (new Footprint(box.start(), box.cellBytes(), extents, box.strides()).overlaps(other)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
}
