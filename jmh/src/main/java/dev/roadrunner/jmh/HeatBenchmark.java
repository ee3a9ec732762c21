package dev.roadrunner.jmh;

import dev.roadrunner.alf.Grid;
import dev.roadrunner.samples.heat.Diffusion;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** 32 steps of 2-D diffusion on two grids of about 200 MB each. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class HeatBenchmark extends Timed {
  private static final int STEPS = 32;

  @Param("5000")
  int n;

  /** For JMH. */
  public HeatBenchmark() {}

  /** The heat sample's repeated stencil. */
  @Benchmark
  public void alf(OpenPool pool, Plates data) {
    Diffusion.submit(pool.alf, data.from, data.to, STEPS).await();
  }

  /** One parallel sweep a step, over arrays that hold their border. */
  @Benchmark
  public void parallelSweeps(JavaArrays data) {
    for (int step = 0; step < STEPS; step += 2) {
      sweep(data.from, data.to);
      sweep(data.to, data.from);
    }
  }

  private void sweep(double[] in, double[] out) {
    int width = n + 2;
    Data.parallelLoop(
        n,
        (first, limit) -> {
          for (int row = first + 1; row <= limit; row++) {
            for (int at = row * width + 1; at < (row + 1) * width - 1; at++) {
              double around = in[at - width] + in[at + width] + in[at - 1] + in[at + 1];
              out[at] = in[at] * Diffusion.KEPT + around * Diffusion.RATE;
            }
          }
        });
  }

  /** Our data. */
  @State(Scope.Benchmark)
  public static class Plates {
    Grid from;
    Grid to;

    /** For JMH. */
    public Plates() {}

    /** Allocates it. */
    @Setup
    public void fill(OpenPool pool, HeatBenchmark size) {
      from = Data.square(pool.alf, size.n);
      to = Data.square(pool.alf, size.n);
    }
  }

  /** The peer's data. */
  @State(Scope.Benchmark)
  public static class JavaArrays {
    double[] from;
    double[] to;

    /** For JMH. */
    public JavaArrays() {}

    /** Allocates it. */
    @Setup
    public void fill(HeatBenchmark size) {
      from = Data.doubles((size.n + 2) * (size.n + 2));
      to = from.clone();
    }
  }
}
