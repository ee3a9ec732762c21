package dev.roadrunner.samples.linpack;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.samples.Result;
import dev.roadrunner.samples.Sample;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times the solution of a random system, and checks it by HPL's rule. */
@Command(
    name = "linpack",
    description = "Linpack: solves a dense system by blocked LU factorisation.")
public final class LinpackSample extends Sample {
  /** Smaller systems miss some of the runtime's paths, which are then compiled on the clock. */
  private static final int WARM_UP_N = 4000;

  private static final int MAX_WARM_UP_SOLVES = 250;

  @Option(names = "--n", description = "The number of equations. Default: 4000.")
  int n = 4000;

  @Option(
      names = "--warm-up",
      paramLabel = "<seconds>",
      description =
          "The longest time to spend first on untimed solves, while the JIT compiles. Default: ${DEFAULT-VALUE}.")
  double warmUpSeconds = 4;

  /** For picocli. */
  public LinpackSample() {}

  @Override
  protected Result run(Alf alf) {
    var system = LinearSystem.random(n);
    if (!Double.isFinite(warmUpSeconds) || warmUpSeconds < 0) {
      throw new IllegalArgumentException(
          "--warm-up must be 0 or more seconds, but is " + warmUpSeconds);
    }
    requireMemory("n = " + n, LuSolver.bytesFor(n));
    var solver = new LuSolver(alf, system);
    if (warmUpSeconds > 0) {
      warmUp(alf);
    }
    solver.generate();

    long start = System.nanoTime();
    double[] x = solver.solve(progress()::update);
    double seconds = secondsSince(start);

    double residual = Residual.scaled(system, x);
    return new Result(Residual.passes(residual))
        .with("n", "%d", n)
        .with("seconds", "%.3f", seconds)
        .with("gflops", "%.4g", system.flops() / seconds / 1e9)
        .with("residual", "%.3g", residual);
  }

  private static double secondsSince(long nanoTime) {
    return (System.nanoTime() - nanoTime) / 1e9;
  }

  private void warmUp(Alf alf) {
    int size = Math.min(n, WARM_UP_N);
    out().printf("Warming up for up to %s s with untimed solves of n = %s%n", warmUpSeconds, size);
    out().flush();
    var solver = new LuSolver(alf, LinearSystem.random(size));
    long start = System.nanoTime();
    for (int i = 0; i < MAX_WARM_UP_SOLVES && secondsSince(start) < warmUpSeconds; i++) {
      solver.generate();
      solver.solve(_ -> {});
    }
  }
}
