package dev.roadrunner.jmh;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.roadrunner.samples.linpack.LinearSystem;
import dev.roadrunner.samples.linpack.LuSolver;
import dev.roadrunner.samples.linpack.Residual;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.TimeUnit;
import org.ojalgo.matrix.decomposition.LU;
import org.ojalgo.matrix.store.PhysicalStore;
import org.ojalgo.matrix.store.R064Store;
import org.ojalgo.matrix.store.RawStore;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One dense solve, of the same system by all. Each solver finds the matrix in its own format, as
 * generating it is not timed, and its answer must pass HPL's test.
 */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 4, time = 2)
public class LinpackBenchmark extends Timed {
  @Param("4000")
  int n;

  private LinearSystem system;
  private double[] x = {};

  /** For JMH. */
  public LinpackBenchmark() {}

  /** Chooses the system. */
  @Setup
  public void choose() {
    system = LinearSystem.random(n);
  }

  /** Fails the run if the last answer was wrong. */
  @TearDown
  public void verify() {
    double residual = Residual.scaled(system, x);
    if (!Residual.passes(residual)) {
      throw new IllegalStateException("the answer is wrong: its scaled residual is " + residual);
    }
  }

  /** The linpack sample's solver. */
  @Benchmark
  public void alf(Strips data) {
    x = data.solver.solve(_ -> {});
  }

  /** LAPACK's dgesv, on all cores. Its recursion overflows a Java thread's usual stack. */
  @Benchmark
  @Fork(
      value = 3,
      jvmArgsAppend = {"--enable-native-access=ALL-UNNAMED", "-Xss64m"})
  public void openBlas(Columns data) throws Throwable {
    MemorySegment b = data.entries.asSlice((long) n * n * Double.BYTES);
    OpenBlas.dgesv(n, data.entries, b);
    x = b.toArray(JAVA_DOUBLE);
  }

  /** Each of ojAlgo's dense LU solvers. One solve takes seconds, so there are fewer of them. */
  @Benchmark
  @Fork(1)
  @Warmup(iterations = 1, time = 3)
  @Measurement(iterations = 2, time = 1)
  public void ojAlgo(Stores data) {
    data.lu.decompose(data.a);
    x = data.lu.getSolution(data.b).toRawCopy1D();
  }

  /** Our data. */
  @State(Scope.Benchmark)
  public static class Strips {
    LuSolver solver;

    /** For JMH. */
    public Strips() {}

    /** Allocates it. */
    @Setup
    public void allocate(OpenPool pool, LinpackBenchmark problem) {
      solver = new LuSolver(pool.alf, problem.system);
    }

    /** Restores what the last solve destroyed. */
    @Setup(Level.Invocation)
    public void generate() {
      solver.generate();
    }
  }

  /** OpenBLAS's data: A by columns, then b. */
  @State(Scope.Benchmark)
  public static class Columns {
    MemorySegment entries;

    /** For JMH. */
    public Columns() {}

    /** Allocates it. */
    @Setup
    public void allocate(LinpackBenchmark problem) throws Throwable {
      System.out.println(OpenBlas.describe());
      entries = Arena.global().allocate((problem.n + 1L) * problem.n * Double.BYTES, 4096);
    }

    /** Restores what the last solve destroyed. */
    @Setup(Level.Invocation)
    public void generate(LinpackBenchmark problem) {
      long index = 0;
      for (int column = 0; column <= problem.n; column++) {
        for (int row = 0; row < problem.n; row++) {
          entries.setAtIndex(JAVA_DOUBLE, index++, problem.system.entries().at(row, column));
        }
      }
    }
  }

  /** ojAlgo's data, which its solvers copy and so leave intact. */
  @State(Scope.Benchmark)
  public static class Stores {
    /** Its two implementations. Which is the faster depends on the size. */
    public enum Solver {
      DENSE,
      RAW
    }

    @Param Solver solver;

    PhysicalStore<Double> a;
    PhysicalStore<Double> b;
    LU<Double> lu;

    /** For JMH. */
    public Stores() {}

    /** Allocates and fills it. */
    @Setup
    public void generate(LinpackBenchmark problem) {
      int n = problem.n;
      boolean raw = solver == Solver.RAW;
      a = raw ? RawStore.FACTORY.make(n, n) : R064Store.FACTORY.make(n, n);
      b = R064Store.FACTORY.make(n, 1);
      for (int row = 0; row < n; row++) {
        for (int column = 0; column < n; column++) {
          a.set(row, column, problem.system.entries().at(row, column));
        }
        b.set(row, 0, problem.system.entries().at(row, n));
      }
      // The factory chooses by the typical size that it is told: RAW up to 512 columns.
      int typical = raw ? 1 : 1000;
      lu = LU.R064.make(typical, typical);
    }
  }
}
