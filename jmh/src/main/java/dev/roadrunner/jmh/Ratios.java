package dev.roadrunner.jmh;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.RunResult;

/** Compares results. Methods whose names start with "alf" are ours, and the others are peers. */
final class Ratios {
  private Ratios() {}

  /** A line for each pair of ours and a peer's whose shared parameters agree. */
  static List<String> of(Collection<RunResult> results) {
    List<String> lines = new ArrayList<>(List.of("", "Our speed over the peer's:"));
    for (RunResult ours : results) {
      for (RunResult peer : results) {
        if (isOurs(ours) && !isOurs(peer) && comparable(ours.getParams(), peer.getParams())) {
          double ratio = score(ours) / score(peer);
          boolean rate = ours.getParams().getMode() == org.openjdk.jmh.annotations.Mode.Throughput;
          lines.add(
              String.format(
                  Locale.ROOT,
                  "%7.2fx  %s / %s",
                  rate ? ratio : 1 / ratio,
                  label(ours),
                  label(peer)));
        }
      }
    }
    return lines;
  }

  /** Where single calls are sampled, it is the tail that matters. */
  private static double score(RunResult result) {
    return result.getParams().getMode() == org.openjdk.jmh.annotations.Mode.SampleTime
        ? result.getPrimaryResult().getStatistics().getPercentile(99)
        : result.getPrimaryResult().getScore();
  }

  private static boolean isOurs(RunResult result) {
    return name(result).startsWith("alf");
  }

  private static boolean comparable(BenchmarkParams ours, BenchmarkParams peer) {
    return ours.getMode() == peer.getMode()
        && peer.getParamsKeys().stream()
            .filter(ours.getParamsKeys()::contains)
            .allMatch(key -> peer.getParam(key).equals(ours.getParam(key)));
  }

  private static String name(RunResult result) {
    String method = result.getParams().getBenchmark();
    return method.substring(method.lastIndexOf('.') + 1);
  }

  private static String label(RunResult result) {
    BenchmarkParams params = result.getParams();
    return params.getParamsKeys().stream()
        .map(key -> " " + key + "=" + params.getParam(key))
        .collect(Collectors.joining("", name(result), ""));
  }
}
