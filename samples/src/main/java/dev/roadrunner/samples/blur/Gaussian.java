package dev.roadrunner.samples.blur;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The one-dimensional Gaussian filter. */
final class Gaussian {
  private static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED;
  private static final long VECTOR = SPECIES.vectorByteSize();

  private Gaussian() {}

  /** How far the filter reaches. The tails beyond hold less than 0.01% of the weight. */
  static int radius(double sigma) {
    return (int) Math.round(4 * sigma);
  }

  /**
   * The weight at each distance along a line of {@code extent} pixels. Every distance from the
   * line's length on meets only its repeated end pixels, so those share one weight.
   */
  static float[] weights(double sigma, int extent) {
    int radius = radius(sigma);
    double[] bell = new double[Math.min(radius + 1, extent)];
    double total = 0;
    for (int offset = -radius; offset <= radius; offset++) {
      double height = Math.exp(-Math.pow(offset / sigma, 2) / 2);
      int distance = Math.min(Math.abs(offset), bell.length - 1);
      // Each weight but the centre's serves both sides.
      bell[distance] += distance == 0 ? height : height / 2;
      total += height;
    }
    float[] weights = new float[bell.length];
    for (int distance = 0; distance < weights.length; distance++) {
      weights[distance] = (float) (bell[distance] / total);
    }
    return weights;
  }

  /**
   * Fills {@code out} with weighted sums of the floats around those from {@code in[first]} on.
   *
   * @param step how many floats apart neighbours are
   */
  static void convolve(
      MemorySegment weights, MemorySegment in, long first, long step, MemorySegment out) {
    long origin = first * Float.BYTES;
    long stride = step * Float.BYTES;
    long done = 0;
    for (; done + 4 * VECTOR <= out.byteSize(); done += 4 * VECTOR) {
      convolveFourVectors(weights, in, origin + done, stride, out, done);
    }
    for (; done < out.byteSize(); done += Float.BYTES) {
      out.set(JAVA_FLOAT, done, convolveOne(weights, in, origin + done, stride));
    }
  }

  /** Four independent sums keep the CPU busy while each waits for its last addition. */
  private static void convolveFourVectors(
      MemorySegment weights, MemorySegment in, long at, long stride, MemorySegment out, long to) {
    float centre = weights.get(JAVA_FLOAT, 0);
    FloatVector a = load(in, at).mul(centre);
    FloatVector b = load(in, at + VECTOR).mul(centre);
    FloatVector c = load(in, at + 2 * VECTOR).mul(centre);
    FloatVector d = load(in, at + 3 * VECTOR).mul(centre);
    int taps = (int) (weights.byteSize() / Float.BYTES);
    for (int distance = 1; distance < taps; distance++) {
      var weight = FloatVector.broadcast(SPECIES, weights.getAtIndex(JAVA_FLOAT, distance));
      long before = at - distance * stride;
      long after = at + distance * stride;
      a = load(in, before).add(load(in, after)).mul(weight).add(a);
      b = load(in, before + VECTOR).add(load(in, after + VECTOR)).mul(weight).add(b);
      c = load(in, before + 2 * VECTOR).add(load(in, after + 2 * VECTOR)).mul(weight).add(c);
      d = load(in, before + 3 * VECTOR).add(load(in, after + 3 * VECTOR)).mul(weight).add(d);
    }
    a.intoMemorySegment(out, to, ByteOrder.nativeOrder());
    b.intoMemorySegment(out, to + VECTOR, ByteOrder.nativeOrder());
    c.intoMemorySegment(out, to + 2 * VECTOR, ByteOrder.nativeOrder());
    d.intoMemorySegment(out, to + 3 * VECTOR, ByteOrder.nativeOrder());
  }

  /** Rounds just as a vector's lane does, so that the result does not depend on the tiling. */
  private static float convolveOne(MemorySegment weights, MemorySegment in, long at, long stride) {
    float sum = in.get(JAVA_FLOAT, at) * weights.get(JAVA_FLOAT, 0);
    for (long distance = 1; distance < weights.byteSize() / Float.BYTES; distance++) {
      float pair =
          in.get(JAVA_FLOAT, at - distance * stride) + in.get(JAVA_FLOAT, at + distance * stride);
      sum += pair * weights.getAtIndex(JAVA_FLOAT, distance);
    }
    return sum;
  }

  private static FloatVector load(MemorySegment floats, long offset) {
    return FloatVector.fromMemorySegment(SPECIES, floats, offset, ByteOrder.nativeOrder());
  }
}
