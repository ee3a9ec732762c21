package dev.roadrunner.alf.spi;

import java.io.Serializable;

/**
 * The pure function from a block's number to its tile. Tiles are numbered in row-major order.
 *
 * @param shape the extents of the data
 * @param tile the extents of a full tile, each at least 1
 */
public record Tiling(Axes shape, Axes tile) implements Serializable {
  /** The number of tiles along an axis. */
  public long tiles(int axis) {
    long extent = shape.get(axis);
    return extent <= 1 ? extent : Math.ceilDiv(extent, tile.get(axis));
  }

  /** The number of blocks. */
  public long blocks() {
    return tiles(0) * tiles(1) * tiles(2);
  }

  /** Whether the data lies along one axis. */
  public boolean isLinear() {
    return shape.plane() == 1 && shape.row() == 1;
  }

  /** The first cell of a block's tile. */
  public Axes origin(long block) {
    if (isLinear()) {
      return new Axes(0, 0, block * tile.column());
    }
    long band = block / tiles(2);
    return new Axes(
        band / tiles(1) * tile.plane(),
        band % tiles(1) * tile.row(),
        block % tiles(2) * tile.column());
  }

  /** The extents of the tile that starts at {@code origin}. */
  public Axes extents(Axes origin) {
    return new Axes(
        Math.min(tile.plane(), shape.plane() - origin.plane()),
        Math.min(tile.row(), shape.row() - origin.row()),
        Math.min(tile.column(), shape.column() - origin.column()));
  }
}
