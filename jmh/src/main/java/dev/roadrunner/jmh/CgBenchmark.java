package dev.roadrunner.jmh;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.samples.cg.ConjugateGradients;
import dev.roadrunner.samples.cg.Poisson;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Ten steps of conjugate gradients over 940 MB. Both sides make the same three passes a step. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class CgBenchmark extends Timed {
  private static final int STEPS = 10;

  @Param("3000")
  int n;

  /** For JMH. */
  public CgBenchmark() {}

  /** The sample's solver. */
  @Benchmark
  public double alf(Ours ours) {
    double residual = ours.solver.start(ours.b);
    for (int step = 0; step < STEPS; step++) {
      residual = ours.solver.step();
    }
    return residual;
  }

  /** Parallel streams over chunks, each a plain loop on arrays. */
  @Benchmark
  public double parallelLoop(Peer peer) {
    return peer.loops.solve(STEPS);
  }

  /** Our state. */
  @State(Scope.Benchmark)
  public static class Ours {
    ConjugateGradients solver;
    MemorySegment b;

    /** For JMH. */
    public Ours() {}

    /** Builds the system. */
    @Setup
    public void build(OpenPool pool, CgBenchmark size) {
      var problem = new Poisson(size.n);
      solver = new ConjugateGradients(pool.alf, problem.matrix(pool.alf));
      b = problem.rightHandSide(pool.alf);
    }
  }

  /** The peer's state. */
  @State(Scope.Benchmark)
  public static class Peer {
    CgLoops loops;

    /** For JMH. */
    public Peer() {}

    /** Copies the same system to the heap. */
    @Setup
    public void build(CgBenchmark size) {
      var problem = new Poisson(size.n);
      try (Alf alf = Alf.open()) {
        loops = new CgLoops(problem.matrix(alf), problem.rightHandSide(alf));
      }
    }
  }
}
