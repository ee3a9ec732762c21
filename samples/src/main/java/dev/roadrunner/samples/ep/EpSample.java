package dev.roadrunner.samples.ep;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.Task;
import dev.roadrunner.samples.Result;
import dev.roadrunner.samples.Sample;
import java.util.Arrays;
import java.util.stream.LongStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs NAS EP and compares the result with the published one. */
@Command(name = "ep", description = "NAS EP: sums Gaussian deviates, as reductions over a range.")
public final class EpSample extends Sample {
  /** The problem sizes, with the verification values of the NAS Parallel Benchmarks. */
  enum Size {
    S(24, -3.247834652034740e3, -6.958407078382297e3, 13_176_389),
    W(25, -2.863319731645753e3, -6.320053679109499e3, 26_354_769),
    A(28, -4.295875165629892e3, -1.580732573678431e4, 210_832_767);

    final long draws;
    final double sx;
    final double sy;
    final long pairs;

    Size(int log2Draws, double sx, double sy, long pairs) {
      this.draws = 1L << log2Draws;
      this.sx = sx;
      this.sy = sy;
      this.pairs = pairs;
    }

    boolean accepts(double sx, double sy, long pairs) {
      return Math.abs(sx / this.sx - 1) <= 1e-8
          && Math.abs(sy / this.sy - 1) <= 1e-8
          && pairs == this.pairs;
    }
  }

  @Option(names = "--class", description = "The size: ${COMPLETION-CANDIDATES}. Default: S.")
  Size size = Size.S;

  /** For picocli. */
  public EpSample() {}

  @Override
  protected Result run(Alf alf) {
    var kernel =
        new EpKernel(Reduction.sumOfDoubles(), Reduction.sumOfDoubles(), Reduction.histogram(10));
    long start = System.nanoTime();
    Task task =
        alf.task(kernel)
            .range(size.draws)
            .scratch(EpKernel.SCRATCH_BYTES)
            .reduce(kernel.sumX())
            .reduce(kernel.sumY())
            .reduce(kernel.rings())
            .submit();
    progress().follow(task);
    double seconds = (System.nanoTime() - start) / 1e9;

    double sx = task.result(kernel.sumX());
    double sy = task.result(kernel.sumY());
    long[] rings = task.result(kernel.rings());
    long pairs = LongStream.of(rings).sum();
    out().println("Pairs in each square ring: " + Arrays.toString(rings));
    return new Result(size.accepts(sx, sy, pairs))
        .with("class", "%s", size)
        .with("sx", "%.15e", sx)
        .with("sy", "%.15e", sy)
        .with("pairs", "%d", pairs)
        .with("seconds", "%.3f", seconds);
  }
}
