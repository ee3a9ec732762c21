package dev.roadrunner.samples.kmeans;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.samples.ProgressMeter;
import dev.roadrunner.samples.Result;
import dev.roadrunner.samples.Sample;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Clusters the points of a file, and checks the last step against a plain loop. */
@Command(name = "kmeans", description = "K-means: clusters the points of a memory-mapped file.")
public final class KmeansSample extends Sample {
  private static final int DEFAULT_DIMENSIONS = 16;
  private static final long DEFAULT_POINTS = 1_000_000;

  @Parameters(
      arity = "0..1",
      paramLabel = "FILE",
      description =
          "Raw little-endian 32-bit floats, point after point. Default: a temporary file of k blobs.")
  @Nullable Path file;

  @Option(
      names = "--dimensions",
      description = "The floats in a point. Needed with FILE; otherwise 16 by default.")
  @Nullable Integer dimensions;

  @Option(names = "--k", description = "The number of clusters. Default: ${DEFAULT-VALUE}.")
  int k = 16;

  @Option(
      names = "--points",
      description = "The points to generate if there is no FILE. Default: 1000000.")
  @Nullable Long generated;

  @Option(names = "--iterations", description = "The most steps. Default: ${DEFAULT-VALUE}.")
  int iterations = 100;

  @Option(
      names = "--seed",
      description = "Decides the first centres and generated points. Default: ${DEFAULT-VALUE}.")
  long seed = 1;

  /** For picocli. */
  public KmeansSample() {}

  @Override
  protected Result run(Alf alf) throws IOException {
    if (file != null && (dimensions == null || generated != null)) {
      throw new IllegalArgumentException("a FILE needs --dimensions, and takes no --points");
    }
    int width = dimensions == null ? DEFAULT_DIMENSIONS : dimensions;
    long count = generated == null ? DEFAULT_POINTS : generated;
    requirePositive("--dimensions", width);
    requirePositive("--points", count);
    requirePositive("--k", k);
    requirePositive("--iterations", iterations);
    var lloyd = new Lloyd(alf, k, width);
    try (Arena arena = Arena.ofShared()) {
      Points points =
          file == null
              ? PointFile.temporary(count, width, arena)
              : PointFile.open(file, width, arena);
      if (k > points.count()) {
        throw new IllegalArgumentException(
            "--k is " + k + ", which is more than the number of points, " + points.count());
      }
      if (file == null) {
        announce("Generating " + count + " points").follow(new Blobs(k, seed).fill(alf, points));
      } else {
        RangeCheck.require(alf, points, announce("Reading " + points.count() + " points"));
      }
      return cluster(lloyd, points);
    }
  }

  private Result cluster(Lloyd lloyd, Points points) {
    ProgressMeter meter = announce("Clustering, in at most " + iterations + " steps");
    float[][] centres = Seeding.centres(points, k, seed);
    long start = System.nanoTime();
    for (int step = 1; ; step++) {
      Clusters found = lloyd.assign(points, centres);
      float[][] means = found.means(centres);
      boolean converged = Arrays.deepEquals(means, centres);
      if (converged || step == iterations) {
        double seconds = (System.nanoTime() - start) / 1e9;
        return report(points, centres, found)
            .with("iterations", "%d", step)
            .with("converged", "%b", converged)
            .with("seconds", "%.3f", seconds);
      }
      centres = means;
      meter.update((double) step / iterations);
    }
  }

  private Result report(Points points, float[][] centres, Clusters found) {
    boolean right = Recount.confirms(points, centres, found, announce("Checking")::update);
    for (int c = 0; c < k; c++) {
      out().println(found.size(c) + " points around " + Arrays.toString(centres[c]));
    }
    return new Result(right)
        .with("points", "%d", points.count())
        .with("dimensions", "%d", points.dimensions())
        .with("k", "%d", k)
        .with("empty", "%d", IntStream.range(0, k).filter(c -> found.size(c) == 0).count())
        .with("inertia", "%s", found.inertia());
  }

  private ProgressMeter announce(String phase) {
    out().println(phase);
    out().flush();
    return progress();
  }

  private static void requirePositive(String option, long value) {
    if (value < 1) {
      throw new IllegalArgumentException(option + " must be at least 1, but is " + value);
    }
  }
}
