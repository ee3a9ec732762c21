package dev.roadrunner.jmh;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.TaskBuilder;
import dev.roadrunner.alf.WorkBlock;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The time from describing a small element-wise task to having its result. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class SmallBenchmark extends Timed {
  @Param("1000")
  int n;

  private double[] x;
  private double[] y;

  /** For JMH. */
  public SmallBenchmark() {}

  /** Makes the peer's arrays. */
  @Setup
  public void fill() {
    x = Data.doubles(n);
    y = new double[n];
  }

  /** Describes, submits and awaits a plain loop. */
  @Benchmark
  public void alf(OpenPool pool, Segments data) {
    describe(pool, data, block -> plain(block, 0)).submit().await();
  }

  /** The same with the Vector API, as the compiler does for the peer's loop. */
  @Benchmark
  public void alfVector(OpenPool pool, Segments data) {
    describe(pool, data, SmallBenchmark::vector).submit().await();
  }

  /** The same as a single block, for a user who knows that the elements are cheap. */
  @Benchmark
  public void alfVectorOneBlock(OpenPool pool, Segments data) {
    describe(pool, data, SmallBenchmark::vector).grain(n).submit().await();
  }

  private static TaskBuilder describe(OpenPool pool, Segments data, SpeKernel kernel) {
    return pool.alf.task(kernel).in(data.x, JAVA_DOUBLE).out(data.y, JAVA_DOUBLE);
  }

  private static void plain(WorkBlock block, long from) {
    MemorySegment x = block.in(0);
    MemorySegment y = block.out(0);
    for (long i = from; i < block.count(); i++) {
      y.setAtIndex(JAVA_DOUBLE, i, 2 * x.getAtIndex(JAVA_DOUBLE, i) + 1);
    }
  }

  private static void vector(WorkBlock block) {
    MemorySegment x = block.in(0);
    MemorySegment y = block.out(0);
    long whole = Doubles.SPECIES.loopBound(block.count());
    for (long i = 0; i < whole; i += Doubles.SPECIES.length()) {
      Doubles.store(y, i, Doubles.load(x, i).mul(2).add(1));
    }
    plain(block, whole);
  }

  /** The same loop as a parallel stream. */
  @Benchmark
  public void parallelStream() {
    double[] from = x;
    double[] to = y;
    IntStream.range(0, n).parallel().forEach(i -> to[i] = 2 * from[i] + 1);
  }

  /** Our data. */
  @State(Scope.Benchmark)
  public static class Segments {
    MemorySegment x;
    MemorySegment y;

    /** For JMH. */
    public Segments() {}

    /** Allocates it. */
    @Setup
    public void fill(OpenPool pool, SmallBenchmark size) {
      x = Data.Home.NATIVE.doubles(pool.alf, size.n);
      y = Data.Home.NATIVE.doubles(pool.alf, size.n);
    }
  }
}
