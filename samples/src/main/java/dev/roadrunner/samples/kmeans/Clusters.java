package dev.roadrunner.samples.kmeans;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.roadrunner.alf.Reduction;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;

/**
 * What a pass over the points found. The totals are doubles: for each cluster the sum of each
 * coordinate, its size and its inertia.
 */
public record Clusters(MemorySegment totals, int k, int dimensions) {
  /** Where a cluster's size lies, counted from the end of its sums. */
  static final int SIZE = 0;

  static final int INERTIA = 1;

  static long rowLength(int dimensions) {
    return dimensions + 2L;
  }

  static Reduction<MemorySegment> reduction(int k, int dimensions) {
    return Reduction.of(
        MemoryLayout.sequenceLayout(k * rowLength(dimensions), JAVA_DOUBLE),
        _ -> {},
        (into, from) -> {
          for (long at = 0; at < into.byteSize(); at += Double.BYTES) {
            into.set(JAVA_DOUBLE, at, into.get(JAVA_DOUBLE, at) + from.get(JAVA_DOUBLE, at));
          }
        });
  }

  /** The number of points in a cluster. */
  public long size(int cluster) {
    return (long) total(cluster, dimensions + SIZE);
  }

  /** The sum over all points of the squared distance to the nearest centre. */
  public double inertia() {
    double sum = 0;
    for (int c = 0; c < k; c++) {
      sum += total(c, dimensions + INERTIA);
    }
    return sum;
  }

  /** The mean of each cluster. An empty one keeps its centre, and may win points later. */
  public float[][] means(float[][] centres) {
    float[][] means = new float[k][dimensions];
    for (int c = 0; c < k; c++) {
      for (int d = 0; d < dimensions; d++) {
        means[c][d] = size(c) == 0 ? centres[c][d] : (float) (total(c, d) / (double) size(c));
      }
    }
    return means;
  }

  double total(int cluster, int column) {
    return totals.getAtIndex(JAVA_DOUBLE, cluster * rowLength(dimensions) + column);
  }
}
