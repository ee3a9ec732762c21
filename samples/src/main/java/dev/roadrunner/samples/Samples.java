package dev.roadrunner.samples;

import dev.roadrunner.samples.blur.BlurSample;
import dev.roadrunner.samples.cg.CgSample;
import dev.roadrunner.samples.dma.DmaSample;
import dev.roadrunner.samples.ep.EpSample;
import dev.roadrunner.samples.heat.HeatSample;
import dev.roadrunner.samples.kmeans.KmeansSample;
import dev.roadrunner.samples.linpack.LinpackSample;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The command that starts a sample by name. */
@Command(
    name = "./roadrunner sample",
    description = "Runs a sample, which checks its own result.",
    subcommands = {
      BlurSample.class,
      EpSample.class,
      CgSample.class,
      KmeansSample.class,
      DmaSample.class,
      HeatSample.class,
      LinpackSample.class,
    })
public final class Samples {
  @CommandLine.Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Samples() {}

  /** Exits with 0 if the result is right, 1 if it is wrong or the run failed, and 2 on bad use. */
  public static void main(String[] args) {
    System.exit(commandLine().execute(args));
  }

  /** The parser, for tests that capture its output. */
  public static CommandLine commandLine() {
    return new CommandLine(new Samples())
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false);
  }
}
