package dev.roadrunner.alf.spi;

import dev.roadrunner.alf.Edge;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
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
    return tile.plus(widths, 2);
  }

  /** The zone that several steps need together. */
  public Ghost times(int steps) {
    return new Ghost(Axes.ZERO.plus(widths, steps), rule, constant);
  }

  /** The element index of a cell in the buffer of a tile that has ghosts of these widths. */
  public static long index(
      Axes widths, long planes, long rows, long columns, long plane, long row, long column) {
    long height = rows + 2 * widths.row();
    long width = columns + 2 * widths.column();
    long z = Objects.checkIndex(plane + widths.plane(), planes + 2 * widths.plane());
    long y = Objects.checkIndex(row + widths.row(), height);
    return (z * height + y) * width + Objects.checkIndex(column + widths.column(), width);
  }
}
