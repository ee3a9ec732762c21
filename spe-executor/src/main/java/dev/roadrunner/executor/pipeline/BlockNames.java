package dev.roadrunner.executor.pipeline;

import dev.roadrunner.alf.WorkBlock;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Tiling;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Names a block for an error. */
final class BlockNames {
  private BlockNames() {}

  static String of(WorkBlock block, @Nullable Tiling tiling) {
    if (tiling == null) {
      return "block "
          + block.number()
          + (block.iterations() > 1 ? " (iteration " + block.iteration() + ")" : "");
    }
    Axes shape = tiling.shape();
    StringJoiner where = new StringJoiner(", ", "block " + block.number() + " (", ")");
    if (shape.plane() > 1) {
      where.add(span("planes", block.firstPlane(), block.planes()));
    }
    boolean grid = !tiling.isLinear();
    if (grid) {
      where.add(span("rows", block.firstRow(), block.rows()));
    }
    where.add(span(grid ? "columns" : "elements", block.firstColumn(), block.columns()));
    return where.toString();
  }

  private static String span(String axis, long first, long count) {
    return axis + " " + first + " to " + (first + count - 1);
  }
}
