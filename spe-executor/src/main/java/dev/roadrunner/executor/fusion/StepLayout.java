package dev.roadrunner.executor.fusion;

import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.executor.store.StoreBudget;
import java.io.Serializable;

/**
 * The work area of a stencil that takes several steps in one visit: two patches that the steps
 * alternate between, then a band's input and output for tiles at the grid's edge.
 *
 * @param ghost the widths that one step needs
 */
record StepLayout(Axes ghost, long cellBytes, int steps) implements Serializable {
  private static final int BANDS = 8;

  /** The most that a step computes. */
  Axes widest(Axes tile) {
    return tile.plus(ghost, 2L * (steps - 1));
  }

  /** The most that one call computes at the edge: a slice across the outermost axis. */
  Axes band(Axes tile) {
    Axes box = widest(tile);
    int axis = box.plane() > 1 ? 0 : box.row() > 1 ? 1 : 2;
    return box.with(axis, Math.ceilDiv(box.get(axis), BANDS));
  }

  long patchBytes(Axes tile) {
    return room(widest(tile));
  }

  long bandInBytes(Axes tile) {
    return room(band(tile).plus(ghost, 2));
  }

  long bytes(Axes tile) {
    return steps <= 1 ? 0 : 2 * patchBytes(tile) + bandInBytes(tile) + room(band(tile));
  }

  private long room(Axes box) {
    return StoreBudget.room(StoreBudget.bytes(box, cellBytes));
  }
}
