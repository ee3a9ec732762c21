package dev.roadrunner.jmh;

import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs one benchmark by name, and then prints how we compare with each peer. */
public final class Bench {
  private static final Map<String, String> NAMES =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("linpack", "a dense solve, against OpenBLAS and ojAlgo"),
              Map.entry("blocks", "explicit blocks from one thread, against ForkJoinPool.execute"),
              Map.entry("chain", "a chain of empty dependent tasks, against OpenMP"),
              Map.entry("small", "submit and await of a small task, against a parallel stream"),
              Map.entry("triad", "one pass over 768 MB, against a chunked parallel loop"),
              Map.entry("costly", "2,000 costly elements, against one core"),
              Map.entry("crowded", "four SPEs for each core, against one"),
              Map.entry("reduce", "a sum and a histogram, against chunked parallel loops"),
              Map.entry(
                  "stencil", "one sweep of a five-point stencil, against a parallel row loop"),
              Map.entry(
                  "fused", "a chain of five kernels, against five passes and a loop fused by hand"),
              Map.entry("heat", "32 steps of a stencil, against one parallel sweep a step"),
              Map.entry("transpose", "a large transpose, against a row loop and a blocked loop"),
              Map.entry("latency", "small tasks beside a huge one, against parallel streams"),
              Map.entry("kmeans", "k-means clustering, against a chunked parallel loop"),
              Map.entry("cg", "conjugate gradients, against chunked parallel loops"),
              Map.entry("dma", "an SPE program's transfer, against a bare copy"),
              Map.entry("checked", "CHECKED mode, against STAGED")));

  private Bench() {}

  /** Takes a name, and then any of JMH's options. */
  public static void main(String[] args) throws RunnerException {
    if (args.length == 0 || !NAMES.containsKey(args[0])) {
      boolean asked = args.length > 0 && Set.of("-h", "--help").contains(args[0]);
      (asked ? System.out : System.err).print(usage());
      System.exit(asked ? 0 : 2);
    }
    try {
      var given = new CommandLineOptions(Arrays.copyOfRange(args, 1, args.length));
      if (given.shouldHelp()) {
        given.showHelp();
        return;
      }
      var options =
          new OptionsBuilder().parent(given).include("(?i)\\." + args[0] + "Benchmark\\.").build();
      long before = CoreDistance.nanos();
      Ratios.of(new Runner(options).run()).forEach(System.out::println);
      System.out.printf(
          "A cache line passed between cores in %d ns before the run, and %d ns after.%n",
          before, CoreDistance.nanos());
    } catch (CommandLineOptionException | IOException e) {
      System.err.println("bench: " + e.getMessage());
      System.exit(2);
    }
  }

  private static String usage() {
    StringBuilder text = new StringBuilder("usage: ./roadrunner bench NAME [JMH-OPTION...]\n");
    NAMES.forEach((name, what) -> text.append("  %-9s %s%n".formatted(name, what)));
    return text.toString();
  }
}
