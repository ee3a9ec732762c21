package dev.roadrunner.samples.kmeans;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Picks the first centres by k-means++, from a sample of the points. */
public final class Seeding {
  private static final int SAMPLE = 4096;

  private Seeding() {}

  /** Draws k points, each with a chance in proportion to its squared distance from those before. */
  public static float[][] centres(Points points, int k, long seed) {
    var random = new SplittableRandom(seed);
    long count = points.count();
    int size = (int) Math.min(count, Math.max(SAMPLE, k));
    float[][] sample = new float[size][];
    // One from each stretch of the file, which may be sorted.
    Arrays.setAll(
        sample, i -> points.get(random.nextLong(count * i / size, count * (i + 1) / size)));

    double[] weights = new double[size];
    Arrays.fill(weights, Float.MAX_VALUE);
    float[][] centres = new float[k][];
    for (int c = 0; c < k; c++) {
      float[] centre = sample[pick(weights, random)];
      centres[c] = centre;
      Arrays.setAll(weights, i -> Math.min(weights[i], Points.squaredDistance(sample[i], centre)));
    }
    return centres;
  }

  private static int pick(double[] weights, RandomGenerator random) {
    double left = random.nextDouble() * Arrays.stream(weights).sum();
    int chosen = 0;
    while (chosen < weights.length - 1 && left >= weights[chosen]) {
      left -= weights[chosen++];
    }
    return chosen;
  }
}
