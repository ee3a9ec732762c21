package dev.roadrunner.jmh;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.WorkBlock;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.TimeUnit;
import jdk.incubator.vector.DoubleVector;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Scale, square, shift and take the magnitude of 256 MB of doubles, then sum them. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class FusedBenchmark extends Timed {
  private static final Reduction.OfDouble SUM = Reduction.sumOfDoubles();
  private static final int LANES = Doubles.SPECIES.length();

  private static final SpeKernel PLAIN =
      ((SpeKernel) block -> scale(block, 0))
          .then(block -> square(block, 0))
          .then(block -> shift(block, 0))
          .then(block -> magnitude(block, 0))
          .then(block -> sum(block, 0));

  private static final SpeKernel VECTOR =
      ((SpeKernel) FusedBenchmark::scaleVectors)
          .then(FusedBenchmark::squareVectors)
          .then(FusedBenchmark::shiftVectors)
          .then(FusedBenchmark::magnitudeVectors)
          .then(FusedBenchmark::sumVectors);

  @Param("33554432")
  int n;

  /** For JMH. */
  public FusedBenchmark() {}

  /** A chain of plain loops. */
  @Benchmark
  public double alf(OpenPool pool, Segments data) {
    return pool.alf.task(PLAIN).in(data.x, JAVA_DOUBLE).reduce(SUM).submit().result(SUM);
  }

  /** A chain of kernels that use the Vector API, as the compiler does for the peers' loops. */
  @Benchmark
  public double alfVector(OpenPool pool, Segments data) {
    return pool.alf.task(VECTOR).in(data.x, JAVA_DOUBLE).reduce(SUM).submit().result(SUM);
  }

  /** Five parallel loops, through one working array. */
  @Benchmark
  public double fivePasses(JavaArrays data) {
    double[] x = data.x;
    double[] t = data.work;
    Data.parallelLoop(
        n,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            t[i] = 3 * x[i];
          }
        });
    Data.parallelLoop(
        n,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            t[i] *= t[i];
          }
        });
    Data.parallelLoop(
        n,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            t[i] -= 2;
          }
        });
    Data.parallelLoop(
        n,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            t[i] = Math.abs(t[i]);
          }
        });
    return Data.parallelSum(
        n,
        (from, to) -> {
          double sum = 0;
          for (int i = from; i < to; i++) {
            sum += t[i];
          }
          return sum;
        });
  }

  /** One parallel loop that does it all. */
  @Benchmark
  public double fusedByHand(JavaArrays data) {
    double[] x = data.x;
    return Data.parallelSum(
        n,
        (from, to) -> {
          double sum = 0;
          for (int i = from; i < to; i++) {
            double scaled = 3 * x[i];
            sum += Math.abs(scaled * scaled - 2);
          }
          return sum;
        });
  }

  private static void scale(WorkBlock block, long from) {
    MemorySegment in = block.in(0);
    MemorySegment out = block.out(0);
    for (long i = from; i < block.count(); i++) {
      double value = in.getAtIndex(JAVA_DOUBLE, i);
      out.setAtIndex(JAVA_DOUBLE, i, 3 * value);
    }
  }

  private static void scaleVectors(WorkBlock block) {
    MemorySegment in = block.in(0);
    MemorySegment out = block.out(0);
    long whole = Doubles.SPECIES.loopBound(block.count());
    for (long i = 0; i < whole; i += LANES) {
      DoubleVector values = Doubles.load(in, i);
      Doubles.store(out, i, values.mul(3));
    }
    scale(block, whole);
  }

  private static void square(WorkBlock block, long from) {
    MemorySegment in = block.in(0);
    MemorySegment out = block.out(0);
    for (long i = from; i < block.count(); i++) {
      double value = in.getAtIndex(JAVA_DOUBLE, i);
      out.setAtIndex(JAVA_DOUBLE, i, value * value);
    }
  }

  private static void squareVectors(WorkBlock block) {
    MemorySegment in = block.in(0);
    MemorySegment out = block.out(0);
    long whole = Doubles.SPECIES.loopBound(block.count());
    for (long i = 0; i < whole; i += LANES) {
      DoubleVector values = Doubles.load(in, i);
      Doubles.store(out, i, values.mul(values));
    }
    square(block, whole);
  }

  private static void shift(WorkBlock block, long from) {
    MemorySegment in = block.in(0);
    MemorySegment out = block.out(0);
    for (long i = from; i < block.count(); i++) {
      double value = in.getAtIndex(JAVA_DOUBLE, i);
      out.setAtIndex(JAVA_DOUBLE, i, value - 2);
    }
  }

  private static void shiftVectors(WorkBlock block) {
    MemorySegment in = block.in(0);
    MemorySegment out = block.out(0);
    long whole = Doubles.SPECIES.loopBound(block.count());
    for (long i = 0; i < whole; i += LANES) {
      DoubleVector values = Doubles.load(in, i);
      Doubles.store(out, i, values.sub(2));
    }
    shift(block, whole);
  }

  private static void magnitude(WorkBlock block, long from) {
    MemorySegment in = block.in(0);
    MemorySegment out = block.out(0);
    for (long i = from; i < block.count(); i++) {
      double value = in.getAtIndex(JAVA_DOUBLE, i);
      out.setAtIndex(JAVA_DOUBLE, i, Math.abs(value));
    }
  }

  private static void magnitudeVectors(WorkBlock block) {
    MemorySegment in = block.in(0);
    MemorySegment out = block.out(0);
    long whole = Doubles.SPECIES.loopBound(block.count());
    for (long i = 0; i < whole; i += LANES) {
      DoubleVector values = Doubles.load(in, i);
      Doubles.store(out, i, values.abs());
    }
    magnitude(block, whole);
  }

  private static void sum(WorkBlock block, long from) {
    MemorySegment in = block.in(0);
    double sum = 0;
    for (long i = from; i < block.count(); i++) {
      sum += in.getAtIndex(JAVA_DOUBLE, i);
    }
    SUM.add(block, sum);
  }

  private static void sumVectors(WorkBlock block) {
    MemorySegment in = block.in(0);
    long whole = Doubles.SPECIES.loopBound(block.count());
    DoubleVector sums = DoubleVector.zero(Doubles.SPECIES);
    for (long i = 0; i < whole; i += LANES) {
      sums = sums.add(Doubles.load(in, i));
    }
    double sum = 0;
    for (double lane : sums.toArray()) {
      sum += lane;
    }
    SUM.add(block, sum);
    sum(block, whole);
  }

  /** Our data. */
  @State(Scope.Benchmark)
  public static class Segments {
    MemorySegment x;

    /** For JMH. */
    public Segments() {}

    /** Allocates it. */
    @Setup
    public void fill(OpenPool pool, FusedBenchmark size) {
      x = Data.Home.NATIVE.doubles(pool.alf, size.n);
    }
  }

  /** The peers' data. */
  @State(Scope.Benchmark)
  public static class JavaArrays {
    double[] x;
    double[] work;

    /** For JMH. */
    public JavaArrays() {}

    /** Allocates it. */
    @Setup
    public void fill(FusedBenchmark size) {
      x = Data.doubles(size.n);
      work = new double[size.n];
    }
  }
}
