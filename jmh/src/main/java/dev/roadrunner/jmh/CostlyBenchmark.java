package dev.roadrunner.jmh;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.SpeKernel;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** Few elements, each a fixed amount of arithmetic that takes about 100 microseconds. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class CostlyBenchmark extends Timed {
  private static final int STEPS = 70_000;
  private static final SpeKernel KERNEL =
      block -> {
        for (long i = 0; i < block.count(); i++) {
          block.out(0).setAtIndex(JAVA_DOUBLE, i, iterate(block.in(0).getAtIndex(JAVA_DOUBLE, i)));
        }
      };

  private final double[] x = Data.doubles(2000);
  private final double[] y = new double[x.length];

  /** For JMH. */
  public CostlyBenchmark() {}

  /** The logistic map, in which each step needs the last. */
  private static double iterate(double start) {
    double value = start;
    for (int step = 0; step < STEPS; step++) {
      value = 3.9 * value * (1 - value);
    }
    return value;
  }

  void runOn(Alf alf) {
    alf.task(KERNEL)
        .in(MemorySegment.ofArray(x), JAVA_DOUBLE)
        .out(MemorySegment.ofArray(y), JAVA_DOUBLE)
        .submit()
        .await();
  }

  /** A partitioned task with the default grain. */
  @Benchmark
  public void alf(OpenPool pool) {
    runOn(pool.alf);
  }

  /** A plain loop. */
  @Benchmark
  public void oneCore() {
    for (int i = 0; i < x.length; i++) {
      y[i] = iterate(x[i]);
    }
  }
}
