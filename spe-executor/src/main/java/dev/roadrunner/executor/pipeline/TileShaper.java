package dev.roadrunner.executor.pipeline;

import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Tiling;
import dev.roadrunner.executor.engine.Run;

/** Shapes the blocks of a partitioned task from their tiles. */
record TileShaper(Tiling tiling) implements BlockShaper {
  @Override
  public boolean shape(Frame frame, long block, Run run) {
    Axes shape = tiling.shape();
    Axes origin = tiling.origin(block);
    Axes extents = tiling.extents(origin);
    long first = shape.index(origin.plane(), origin.row(), origin.column());
    frame.setTile(first, origin, extents);
    for (Buffer buffer : frame.buffers) {
      place(buffer, frame, shape);
    }
    return true;
  }

  static void place(Buffer buffer, Frame tile, Axes shape) {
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
}
