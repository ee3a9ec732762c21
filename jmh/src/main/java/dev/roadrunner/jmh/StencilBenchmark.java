package dev.roadrunner.jmh;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.roadrunner.alf.Edge;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.WorkBlock;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** One sweep of a five-point average over the interior of a grid, both sides on the same arrays. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class StencilBenchmark extends Timed {
  @Param("25000000")
  int cells;

  @Param({"5000", "20"})
  int columns;

  private int rows;
  private double[] from;
  private double[] to;

  /** For JMH. */
  public StencilBenchmark() {}

  /** Makes the grids. */
  @Setup
  public void fill() {
    rows = cells / columns;
    from = Data.doubles(rows * columns);
    to = Data.doubles(rows * columns);
  }

  /** A task with a ghost zone of one cell. */
  @Benchmark
  public void alf(OpenPool pool) {
    pool.alf
        .task(StencilBenchmark::average)
        .in(interior(from), Edge.SURROUNDING, 1)
        .out(interior(to))
        .submit()
        .await();
  }

  private Grid interior(double[] array) {
    return Grid.of(MemorySegment.ofArray(array), JAVA_DOUBLE, rows, columns)
        .sub(1, 1, rows - 2L, columns - 2L);
  }

  private static void average(WorkBlock block) {
    for (long row = 0; row < block.rows(); row++) {
      averageRow(block, row);
    }
  }

  private static void averageRow(WorkBlock block, long row) {
    MemorySegment in = block.in(0);
    MemorySegment out = block.out(0);
    long width = block.columns();
    long above = block.inIndex(0, row - 1, 0);
    long here = block.inIndex(0, row, 0);
    long below = block.inIndex(0, row + 1, 0);
    for (long x = 0; x < width; x++) {
      double sum =
          in.getAtIndex(JAVA_DOUBLE, above + x)
              + in.getAtIndex(JAVA_DOUBLE, below + x)
              + in.getAtIndex(JAVA_DOUBLE, here + x - 1)
              + in.getAtIndex(JAVA_DOUBLE, here + x + 1);
      out.setAtIndex(JAVA_DOUBLE, row * width + x, 0.25 * sum);
    }
  }

  /** A parallel stream over bands of rows. */
  @Benchmark
  public void parallelLoop() {
    double[] in = from;
    double[] out = to;
    int width = columns;
    Data.parallelLoop(
        rows - 2,
        (first, limit) -> {
          for (int row = first + 1; row <= limit; row++) {
            for (int at = row * width + 1; at < (row + 1) * width - 1; at++) {
              out[at] = 0.25 * (in[at - width] + in[at + width] + in[at - 1] + in[at + 1]);
            }
          }
        });
  }
}
