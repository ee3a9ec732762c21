package dev.roadrunner.jmh;

import dev.roadrunner.alf.Grid;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The transpose of a square matrix of doubles, of about 512 MB, into another. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class TransposeBenchmark extends Timed {
  @Param({"8192", "8191"})
  int n;

  /** For JMH. */
  public TransposeBenchmark() {}

  /** A copying kernel on a transposed view. */
  @Benchmark
  public void alf(OpenPool pool, Matrices data) {
    pool.alf
        .task(block -> block.out(0).copyFrom(block.in(0)))
        .in(data.from.transposed())
        .out(data.to)
        .submit()
        .await();
  }

  /** Each thread writes whole rows. */
  @Benchmark
  public void rowLoop(JavaArrays data) {
    Data.parallelLoop(n, (first, limit) -> transpose(data, first, limit, 0, n));
  }

  /** Each thread works through squares. */
  @Benchmark
  public void blockedLoop(JavaArrays data, Blocking blocking) {
    int side = blocking.side;
    Data.parallelLoop(
        Math.ceilDiv(n, side),
        (first, limit) -> {
          for (int row = first * side; row < limit * side; row += side) {
            for (int column = 0; column < n; column += side) {
              transpose(data, row, Math.min(n, row + side), column, Math.min(n, column + side));
            }
          }
        });
  }

  private void transpose(
      JavaArrays data, int firstRow, int rowLimit, int firstColumn, int columnLimit) {
    double[] from = data.from;
    double[] to = data.to;
    for (int row = firstRow; row < rowLimit; row++) {
      for (int column = firstColumn; column < columnLimit; column++) {
        to[row * n + column] = from[column * n + row];
      }
    }
  }

  /** The side of the blocked loop's squares. */
  @State(Scope.Benchmark)
  public static class Blocking {
    @Param({"16", "64", "256"})
    int side;

    /** For JMH. */
    public Blocking() {}
  }

  /** Our data. */
  @State(Scope.Benchmark)
  public static class Matrices {
    Grid from;
    Grid to;

    /** For JMH. */
    public Matrices() {}

    /** Allocates it. */
    @Setup
    public void fill(OpenPool pool, TransposeBenchmark size) {
      from = Data.square(pool.alf, size.n);
      to = Data.square(pool.alf, size.n);
    }
  }

  /** The peers' data. */
  @State(Scope.Benchmark)
  public static class JavaArrays {
    double[] from;
    double[] to;

    /** For JMH. */
    public JavaArrays() {}

    /** Allocates it. */
    @Setup
    public void fill(TransposeBenchmark size) {
      from = Data.doubles(size.n * size.n);
      to = new double[from.length];
    }
  }
}
