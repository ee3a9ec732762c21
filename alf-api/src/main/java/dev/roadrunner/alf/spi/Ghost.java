package dev.roadrunner.alf.spi;

import dev.roadrunner.alf.Edge;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An input's ghost zone.
 *
 * @param widths the cells added on each side of a tile
 * @param rule where cells beyond the grid come from; null if they are the constant
 * @param constant the bytes of one element
 */
public record Ghost(Axes widths, Edge.@Nullable Rule rule, List<Byte> constant)
    implements Serializable {
  /** No ghost zone. */
  public static final Ghost NONE = new Ghost(Axes.ZERO, Edge.Rule.CLAMP, List.of());

  /** Whether every width is zero. */
  public boolean isEmpty() {
    return (widths.plane() | widths.row() | widths.column()) == 0;
  }

  /** The extents of a tile together with its ghost zone. */
  public Axes around(Axes tile) {
    return new Axes(
        tile.plane() + 2 * widths.plane(),
        tile.row() + 2 * widths.row(),
        tile.column() + 2 * widths.column());
  }
}
