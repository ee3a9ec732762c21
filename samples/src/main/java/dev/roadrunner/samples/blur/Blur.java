package dev.roadrunner.samples.blur;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Edge;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.WorkBlock;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;

/**
 * A Gaussian separates into a blur along the rows and one along the columns. Each is a task whose
 * tiles have a ghost zone on one axis. The runtime fills it, so the kernels never see an edge.
 */
final class Blur {
  /** The ghost zone of the widest pixels must leave room for a tile in the local store. */
  static final int MAX_SIGMA = 250;

  /** The most pixels that a kernel converts in scratch at a time. */
  private static final int BATCH = 1024;

  private Blur() {}

  /** Returns the blurred picture. {@code waiter} must wait for each task that it gets. */
  static Picture apply(Alf alf, Picture source, double sigma, Consumer<Task> waiter) {
    PixelFormat format = source.format();
    Picture target = source.blank();
    MemorySegment floats = alf.allocate(format.floats(), (long) source.height() * source.width());
    Grid halfway = Grid.of(floats, format.floats(), source.height(), source.width());
    float[] rowWeights = Gaussian.weights(sigma, source.width());
    float[] columnWeights = Gaussian.weights(sigma, source.height());
    int ghostColumns = rowWeights.length - 1;
    int ghostRows = columnWeights.length - 1;

    waiter.accept(
        alf.task(new AlongRows(format, ghostColumns))
            .named("rows")
            .in(source.grid(), Edge.CLAMP, 0, ghostColumns)
            .out(halfway)
            .table(MemorySegment.ofArray(rowWeights))
            .scratch((BATCH + 2L * ghostColumns) * format.floats().byteSize())
            .submit());
    waiter.accept(
        alf.task(new AlongColumns(format))
            .named("columns")
            .in(halfway, Edge.CLAMP, ghostRows, 0)
            .out(target.grid())
            .table(MemorySegment.ofArray(columnWeights))
            .scratch(BATCH * format.floats().byteSize())
            .submit());
    alf.free(floats);
    return target;
  }

  /** Reads stored pixels, and writes floats. */
  private record AlongRows(PixelFormat format, int radius) implements SpeKernel {
    @Override
    public void compute(WorkBlock block) {
      long channels = format.channels();
      for (long row = 0; row < block.rows(); row++) {
        for (long column = 0; column < block.columns(); column += BATCH) {
          long count = Math.min(BATCH, block.columns() - column);
          MemorySegment line = format.slice(block.scratch(), 0, count + 2L * radius);
          MemorySegment sums = format.slice(block.out(0), row * block.columns() + column, count);
          format.unpack(block.in(0), block.inIndex(0, row, column - radius), line);
          Gaussian.convolve(block.table(0), line, radius * channels, channels, sums);
        }
      }
    }
  }

  /** Reads floats, and writes stored pixels. With no ghosts between its rows, a tile is one run. */
  private record AlongColumns(PixelFormat format) implements SpeKernel {
    @Override
    public void compute(WorkBlock block) {
      long channels = format.channels();
      long rowFloats = block.columns() * channels;
      for (long pixel = 0; pixel < block.count(); pixel += BATCH) {
        long first = (block.inIndex(0, 0, 0) + pixel) * channels;
        long count = Math.min(BATCH, block.count() - pixel);
        MemorySegment sums = format.slice(block.scratch(), 0, count);
        Gaussian.convolve(block.table(0), block.in(0), first, rowFloats, sums);
        format.pack(sums, block.out(0), pixel);
      }
    }
  }
}
