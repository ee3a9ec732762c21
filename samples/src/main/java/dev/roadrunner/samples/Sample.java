package dev.roadrunner.samples;

import com.sun.management.OperatingSystemMXBean;
import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Mode;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** A sample: it gets an open pool, and reports whether its result is right. */
public abstract class Sample implements Callable<Integer> {
  @Option(
      names = "--mode",
      description = "How blocks reach kernels: ${COMPLETION-CANDIDATES}. Default: FAST.")
  Mode mode = Mode.FAST;

  @Option(names = "--spes", description = "The number of SPEs. Default: one for each core.")
  int spes = Runtime.getRuntime().availableProcessors();

  @Spec CommandSpec spec;

  /** For picocli. */
  protected Sample() {}

  /**
   * Does the work.
   *
   * @throws IllegalArgumentException if the user's input is bad; the message is shown alone
   * @throws IOException if a file cannot be read or written; the message is shown alone
   */
  protected abstract Result run(Alf alf) throws IOException;

  /** Refuses a size first, as a system that overcommits would grant it and then kill the JVM. */
  protected static void requireMemory(String what, double bytes) {
    var machine = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    // The rest is left to the JVM and the operating system.
    double usable = 0.9 * (double) machine.getTotalMemorySize();
    if (bytes > usable) {
      throw new IllegalArgumentException(
          String.format(
              Locale.ROOT,
              "%s needs %,.1f GB of memory, but there is room for only %,.1f GB",
              what,
              bytes / 1e9,
              usable / 1e9));
    }
  }

  /** Standard output. */
  protected final PrintWriter out() {
    return spec.commandLine().getOut();
  }

  /** A meter that shows progress on standard error, once the run has taken a while. */
  protected final ProgressMeter progress() {
    return new ProgressMeter(spec.commandLine().getErr());
  }

  @Override
  public final Integer call() {
    Result result;
    try (Alf alf = Alf.builder().mode(mode).spes(spes).open()) {
      result = run(alf);
    } catch (IllegalArgumentException | IOException e) {
      spec.commandLine().getErr().println(spec.name() + ": " + e.getMessage());
      return CommandLine.ExitCode.USAGE;
    } catch (OutOfMemoryError e) {
      spec.commandLine().getErr().println(spec.name() + ": out of memory: " + e.getMessage());
      return CommandLine.ExitCode.SOFTWARE;
    }
    out().println(result);
    out().flush();
    return result.verified() ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
  }
}
