package dev.roadrunner.jmh;

import java.util.Arrays;
import java.util.stream.IntStream;

/** A step of k-means as chunked parallel loops on arrays, with the sample's arithmetic. */
final class KmeansLoops {
  private static final int BATCH = 256;

  private interface Pass {
    void run(int from, int to, float[][] centres, double[][] totals);
  }

  private final float[] points;
  private final int dimensions;

  KmeansLoops(float[] points, int dimensions) {
    this.points = points;
    this.dimensions = dimensions;
  }

  float[][] stepByPoint(float[][] centres) {
    return step(centres, this::byPoint);
  }

  float[][] stepByBatch(float[][] centres) {
    return step(centres, this::byBatch);
  }

  private float[][] step(float[][] centres, Pass pass) {
    int count = points.length / dimensions;
    double[][][] chunks = new double[Data.CHUNKS][][];
    IntStream.range(0, Data.CHUNKS)
        .parallel()
        .forEach(
            i -> {
              chunks[i] = new double[centres.length][dimensions + 2];
              pass.run(
                  Data.chunkStart(count, i), Data.chunkStart(count, i + 1), centres, chunks[i]);
            });
    float[][] means = new float[centres.length][dimensions];
    for (int c = 0; c < centres.length; c++) {
      double[] total = new double[dimensions + 2];
      for (double[][] chunk : chunks) {
        for (int d = 0; d < total.length; d++) {
          total[d] += chunk[c][d];
        }
      }
      double size = total[dimensions];
      for (int d = 0; d < dimensions; d++) {
        means[c][d] = size == 0 ? centres[c][d] : (float) (total[d] / size);
      }
    }
    return means;
  }

  private void byPoint(int from, int to, float[][] centres, double[][] totals) {
    for (int i = from; i < to; i++) {
      long nearest = Long.MAX_VALUE;
      for (int c = 0; c < centres.length; c++) {
        float[] centre = centres[c];
        float sum = 0;
        for (int d = 0; d < centre.length; d++) {
          float gap = centre[d] - points[i * dimensions + d];
          sum += gap * gap;
        }
        // A minimum of bits has no branch to mispredict.
        nearest = Math.min(nearest, (long) Float.floatToRawIntBits(sum) << 32 | c);
      }
      tally(i, Float.intBitsToFloat((int) (nearest >> 32)), totals[(int) nearest]);
    }
  }

  private void byBatch(int from, int to, float[][] centres, double[][] totals) {
    float[][] columns = new float[dimensions][BATCH];
    float[] sums = new float[BATCH];
    int[] least = new int[BATCH];
    int[] labels = new int[BATCH];
    for (int first = from; first < to; first += BATCH) {
      int count = Math.min(BATCH, to - first);
      for (int d = 0; d < dimensions; d++) {
        gather(first * dimensions + d, count, columns[d]);
      }
      Arrays.fill(least, Integer.MAX_VALUE);
      for (int c = 0; c < centres.length; c++) {
        measure(columns, centres[c], sums);
        keepNearer(sums, c, least, labels);
      }
      for (int i = 0; i < count; i++) {
        tally(first + i, Float.intBitsToFloat(least[i]), totals[labels[i]]);
      }
    }
  }

  private void gather(int start, int count, float[] column) {
    for (int i = 0; i < count; i++) {
      column[i] = points[start + i * dimensions];
    }
  }

  private static void measure(float[][] columns, float[] centre, float[] sums) {
    Arrays.fill(sums, 0);
    int d = 0;
    for (; d + 1 < centre.length; d += 2) {
      addTwo(columns[d], centre[d], columns[d + 1], centre[d + 1], sums);
    }
    if (d < centre.length) {
      float[] column = columns[d];
      float coordinate = centre[d];
      for (int i = 0; i < BATCH; i++) {
        float gap = coordinate - column[i];
        sums[i] += gap * gap;
      }
    }
  }

  /** Two dimensions at a time halve the stores. */
  private static void addTwo(float[] xs, float x, float[] ys, float y, float[] sums) {
    for (int i = 0; i < BATCH; i++) {
      sums[i] = sums[i] + (x - xs[i]) * (x - xs[i]) + (y - ys[i]) * (y - ys[i]);
    }
  }

  /** Selects with a mask, as the compiler does not vectorize a branch. */
  private static void keepNearer(float[] sums, int cluster, int[] least, int[] labels) {
    for (int i = 0; i < BATCH; i++) {
      int bits = Float.floatToRawIntBits(sums[i]);
      int nearer = (bits - least[i]) >> 31;
      labels[i] ^= (labels[i] ^ cluster) & nearer;
      least[i] = Math.min(bits, least[i]);
    }
  }

  private void tally(int point, float distance, double[] total) {
    for (int d = 0; d < dimensions; d++) {
      total[d] += points[point * dimensions + d];
    }
    total[dimensions]++;
    total[dimensions + 1] += distance;
  }
}
