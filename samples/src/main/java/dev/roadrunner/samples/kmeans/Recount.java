package dev.roadrunner.samples.kmeans;

import java.util.function.DoubleConsumer;

/** Checks a step by doing it again in a plain loop. */
final class Recount {
  /** The two add in different orders. This is relative to the sum of the terms' magnitudes. */
  private static final double TOLERANCE = 1e-7;

  private static final int POINTS_PER_REPORT = 1 << 14;

  private Recount() {}

  static boolean confirms(
      Points points, float[][] centres, Clusters found, DoubleConsumer progress) {
    int dimensions = points.dimensions();
    long count = points.count();
    long[] sizes = new long[centres.length];
    double[][] sums = new double[centres.length][dimensions];
    double[][] magnitudes = new double[centres.length][dimensions];
    double inertia = 0;
    for (long i = 0; i < count; i++) {
      float[] point = points.get(i);
      int c = nearest(point, centres);
      sizes[c]++;
      inertia += Points.squaredDistance(point, centres[c]);
      for (int d = 0; d < dimensions; d++) {
        sums[c][d] += point[d];
        magnitudes[c][d] += Math.abs(point[d]);
      }
      if (i % POINTS_PER_REPORT == 0) {
        progress.accept((double) i / (double) count);
      }
    }
    boolean same = Math.abs(found.inertia() - inertia) <= TOLERANCE * inertia;
    for (int c = 0; c < centres.length; c++) {
      same &= found.size(c) == sizes[c];
      for (int d = 0; d < dimensions; d++) {
        same &= Math.abs(found.total(c, d) - sums[c][d]) <= TOLERANCE * magnitudes[c][d];
      }
    }
    return same;
  }

  private static int nearest(float[] point, float[][] centres) {
    int best = 0;
    float least = Float.POSITIVE_INFINITY;
    for (int c = 0; c < centres.length; c++) {
      float distance = Points.squaredDistance(point, centres[c]);
      if (distance < least) {
        least = distance;
        best = c;
      }
    }
    return best;
  }
}
