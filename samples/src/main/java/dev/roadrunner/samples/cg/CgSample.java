package dev.roadrunner.samples.cg;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.samples.ProgressMeter;
import dev.roadrunner.samples.Result;
import dev.roadrunner.samples.Sample;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Solves Poisson's equation, and compares the result with the exact solution. */
@Command(name = "cg", description = "Conjugate gradients: solves a sparse Poisson system in CSR.")
public final class CgSample extends Sample {
  private static final double TOLERANCE = 1e-10;
  private static final double MAX_ERROR = 1e-8;

  /** Five entries of 12 bytes, an offset, and five vectors. */
  private static final long ROW_BYTES = 5 * 12 + 4 + 5 * 8;

  @Option(
      names = "--n",
      description = "The side of the grid, which has n * n unknowns. Default: ${DEFAULT-VALUE}.")
  int n = 500;

  /** For picocli. */
  public CgSample() {}

  @Override
  protected Result run(Alf alf) {
    var problem = new Poisson(n);
    requireMemory("n = " + n, (double) ROW_BYTES * (double) problem.unknowns());
    var solver = new ConjugateGradients(alf, problem.matrix(alf));
    double initial = solver.start(problem.rightHandSide(alf));

    ProgressMeter meter = progress();
    long start = System.nanoTime();
    double residual = 1;
    int steps = 0;
    // It takes about 2n steps, so the limit stops only a solver that has gone wrong.
    while (residual > TOLERANCE && steps < 10 * n) {
      residual = solver.step() / initial;
      steps++;
      meter.update(Math.min(0.99, steps / (2.0 * n)));
    }
    double seconds = (System.nanoTime() - start) / 1e9;

    double error = problem.error(solver.solution());
    return new Result(residual <= TOLERANCE && error <= MAX_ERROR)
        .with("n", "%d", n)
        .with("nonzeros", "%d", problem.entries())
        .with("iterations", "%d", steps)
        .with("residual", "%s", residual)
        .with("max_error", "%.3g", error)
        .with("seconds", "%.3f", seconds);
  }
}
