package dev.roadrunner.jmh;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.WorkBlock;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** STREAM's triad, a = b + 3c, over three arrays of 256 MB: the speed of memory. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class TriadBenchmark extends Timed {
  @Param("33554432")
  int n;

  /** For JMH. */
  public TriadBenchmark() {}

  static void plain(WorkBlock block) {
    plain(block, 0);
  }

  private static void plain(WorkBlock block, long from) {
    MemorySegment a = block.out(0);
    MemorySegment b = block.in(0);
    MemorySegment c = block.in(1);
    for (long i = from; i < block.count(); i++) {
      a.setAtIndex(JAVA_DOUBLE, i, b.getAtIndex(JAVA_DOUBLE, i) + 3 * c.getAtIndex(JAVA_DOUBLE, i));
    }
  }

  private static void vector(WorkBlock block) {
    MemorySegment a = block.out(0);
    MemorySegment b = block.in(0);
    MemorySegment c = block.in(1);
    long whole = Doubles.SPECIES.loopBound(block.count());
    for (long i = 0; i < whole; i += Doubles.SPECIES.length()) {
      Doubles.store(a, i, Doubles.load(c, i).mul(3).add(Doubles.load(b, i)));
    }
    plain(block, whole);
  }

  static void triad(Alf alf, SpeKernel kernel, MemorySegment a, MemorySegment b, MemorySegment c) {
    alf.task(kernel).in(b, JAVA_DOUBLE).in(c, JAVA_DOUBLE).out(a, JAVA_DOUBLE).submit().await();
  }

  /** A kernel that uses the Vector API, as the compiler does for the peer's loop. */
  @Benchmark
  public void alfVector(OpenPool pool, Segments data) {
    triad(pool.alf, TriadBenchmark::vector, data.a, data.b, data.c);
  }

  /** A kernel that is a plain loop. */
  @Benchmark
  public void alf(OpenPool pool, Segments data) {
    triad(pool.alf, TriadBenchmark::plain, data.a, data.b, data.c);
  }

  /** A parallel stream over chunks, each a plain loop on arrays. */
  @Benchmark
  public void parallelLoop(JavaArrays data) {
    double[] a = data.a;
    double[] b = data.b;
    double[] c = data.c;
    Data.parallelLoop(
        n,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            a[i] = b[i] + 3 * c[i];
          }
        });
  }

  /** Our data. */
  @State(Scope.Benchmark)
  public static class Segments {
    @Param({"NATIVE", "ARRAY"})
    Data.Home home;

    MemorySegment a;
    MemorySegment b;
    MemorySegment c;

    /** For JMH. */
    public Segments() {}

    /** Allocates it. */
    @Setup
    public void fill(OpenPool pool, TriadBenchmark size) {
      a = home.doubles(pool.alf, size.n);
      b = home.doubles(pool.alf, size.n);
      c = home.doubles(pool.alf, size.n);
    }
  }

  /** The peer's data. */
  @State(Scope.Benchmark)
  public static class JavaArrays {
    double[] a;
    double[] b;
    double[] c;

    /** For JMH. */
    public JavaArrays() {}

    /** Allocates it. */
    @Setup
    public void fill(TriadBenchmark size) {
      a = Data.doubles(size.n);
      b = Data.doubles(size.n);
      c = Data.doubles(size.n);
    }
  }
}
