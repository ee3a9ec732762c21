package dev.roadrunner.executor.pipeline;

import dev.roadrunner.alf.WorkBlock;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Tiling;
import dev.roadrunner.executor.engine.Run;
import java.util.StringJoiner;

/** Shapes the blocks of a partitioned task from their tiles. */
record TileShaper(Tiling tiling) implements BlockShaper {
  @Override
  public boolean shape(Frame frame, long block, Run run) {
    Axes shape = tiling.shape();
    Axes origin = tiling.origin(block);
    Axes extents = tiling.extents(origin);
    long first = (origin.plane() * shape.row() + origin.row()) * shape.column() + origin.column();
    frame.setTile(first, origin, extents);
    for (Buffer buffer : frame.buffers) {
      place(buffer, frame);
    }
    return true;
  }

  private void place(Buffer buffer, Frame tile) {
    Operand operand = buffer.operand;
    Axes ghost = operand.ghost().widths();
    Axes strides = operand.strides();
    long plane = tile.firstPlane() - ghost.plane();
    long row = tile.firstRow() - ghost.row();
    long column = tile.firstColumn() - ghost.column();
    long planes = tile.planes() + 2 * ghost.plane();
    long rows = tile.rows() + 2 * ghost.row();
    long columns = tile.columns() + 2 * ghost.column();
    long rowBytes = columns * operand.elementBytes();
    long bytes = planes * rows * rowBytes;
    Axes shape = tiling.shape();
    boolean inside =
        (plane | row | column) >= 0
            && plane + planes <= shape.plane()
            && row + rows <= shape.row()
            && column + columns <= shape.column();
    if (inside
        && (columns == 1 || strides.column() == operand.elementBytes())
        && (rows == 1 || strides.row() == rowBytes)
        && (planes == 1 || strides.plane() == rows * rowBytes)) {
      long offset = plane * strides.plane() + row * strides.row() + column * strides.column();
      buffer.setContiguous(operand.origin() + offset, bytes);
    } else {
      buffer.setListed(bytes);
      TileLists.build(buffer, shape, new Axes(plane, row, column), new Axes(planes, rows, columns));
    }
  }

  @Override
  public String locate(WorkBlock frame) {
    Axes shape = tiling.shape();
    StringJoiner where = new StringJoiner(", ", "block " + frame.number() + " (", ")");
    if (shape.plane() > 1) {
      where.add(span("planes", frame.firstPlane(), frame.planes()));
    }
    boolean grid = !tiling.isLinear();
    if (grid) {
      where.add(span("rows", frame.firstRow(), frame.rows()));
    }
    where.add(span(grid ? "columns" : "elements", frame.firstColumn(), frame.columns()));
    return where.toString();
  }

  private static String span(String axis, long first, long count) {
    return axis + " " + first + " to " + (first + count - 1);
  }
}
