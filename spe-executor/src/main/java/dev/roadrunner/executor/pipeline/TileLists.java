package dev.roadrunner.executor.pipeline;

import static dev.roadrunner.executor.tiling.EdgeSpans.beyond;
import static dev.roadrunner.executor.tiling.EdgeSpans.source;
import static dev.roadrunner.executor.tiling.EdgeSpans.spanEnd;

import dev.roadrunner.alf.Edge;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Operand;

/**
 * Turns a box of cells, which may reach beyond its grid, into transfer lists. Each axis splits into
 * spans that the edge rule maps in one piece, and each pair of a row span and a column span is one
 * list element.
 */
final class TileLists {
  private TileLists() {}

  static void build(Buffer buffer, Axes shape, Axes origin, Axes extents) {
    Operand operand = buffer.operand;
    Edge.Rule rule = operand.ghost().rule();
    Axes strides = operand.strides();
    long rowBytes = extents.column() * operand.elementBytes();
    long rowLimit = origin.row() + extents.row();
    long columnLimit = origin.column() + extents.column();
    for (long z = origin.plane(); z < origin.plane() + extents.plane(); z++) {
      for (long y = origin.row(), yEnd; y < rowLimit; y = yEnd) {
        yEnd = Math.min(spanEnd(rule, y, shape.row()), rowLimit);
        for (long x = origin.column(), xEnd; x < columnLimit; x = xEnd) {
          xEnd = Math.min(spanEnd(rule, x, shape.column()), columnLimit);
          long local =
              ((z - origin.plane()) * extents.row() + y - origin.row()) * rowBytes
                  + (x - origin.column()) * operand.elementBytes();
          if (rule == null
              && (beyond(z, shape.plane())
                  || beyond(y, shape.row())
                  || beyond(x, shape.column()))) {
            buffer.constantList().add(local, rowBytes, 0, yEnd - y, 0, xEnd - x, 0);
            continue;
          }
          long main =
              operand.origin()
                  + source(rule, z, shape.plane()) * strides.plane()
                  + source(rule, y, shape.row()) * strides.row()
                  + source(rule, x, shape.column()) * strides.column();
          boolean clamps = rule == Edge.Rule.CLAMP;
          long rowStride = clamps && beyond(y, shape.row()) ? 0 : strides.row();
          long columnStride = clamps && beyond(x, shape.column()) ? 0 : strides.column();
          buffer.list().add(local, rowBytes, main, yEnd - y, rowStride, xEnd - x, columnStride);
        }
      }
    }
  }
}
