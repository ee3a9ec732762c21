package dev.roadrunner.samples.kmeans;

import static dev.roadrunner.samples.kmeans.Points.COORDINATE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.ByteOrder.nativeOrder;
import static jdk.incubator.vector.VectorOperators.F2D;
import static jdk.incubator.vector.VectorOperators.MIN;

import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.WorkBlock;
import java.lang.foreign.MemorySegment;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * Finds the nearest centre of each point, and adds the point to that cluster's totals.
 *
 * <p>Each lane of a vector measures the distance to a centre of its own, so no sum crosses lanes,
 * and the bits are those of a plain loop on any processor. To that end the table holds the centres
 * in groups of {@link #LANES}, with one vector for each dimension.
 */
record AssignKernel(int dimensions, Reduction<MemorySegment> totals) implements SpeKernel {
  private static final VectorSpecies<Float> FLOATS = FloatVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Double> DOUBLES = DoubleVector.SPECIES_PREFERRED;
  private static final VectorSpecies<Float> HALF =
      FLOATS.withShape(VectorShape.forBitSize(Math.max(64, FLOATS.vectorBitSize() / 2)));

  static final int LANES = FLOATS.length();

  /** Points measured together, so that the processor has independent sums to work on. */
  static final int BATCH = 4;

  @Override
  public void compute(WorkBlock block) {
    MemorySegment points = block.in(0);
    MemorySegment centres = block.table(0);
    MemorySegment nearest = block.scratch();
    int count = (int) block.count();
    for (int i = 0; i < count + BATCH - 1; i++) {
      nearest.setAtIndex(JAVA_LONG, i, Long.MAX_VALUE);
    }
    long groupBytes = (long) dimensions * FLOATS.vectorByteSize();
    for (int g = 0; g * groupBytes < centres.byteSize(); g++) {
      measure(points, count, centres.asSlice(g * groupBytes, groupBytes), g * LANES, nearest);
    }
    tally(points, count, nearest, block.partial(totals));
  }

  /** Lowers each point's entry in {@code nearest} if a centre of this group is nearer. */
  private void measure(
      MemorySegment points, int count, MemorySegment group, int first, MemorySegment nearest) {
    for (int i = 0; i < count; i += BATCH) {
      // A short last batch repeats the last point.
      long at0 = (long) dimensions * i;
      long at1 = (long) dimensions * Math.min(i + 1, count - 1);
      long at2 = (long) dimensions * Math.min(i + 2, count - 1);
      long at3 = (long) dimensions * Math.min(i + 3, count - 1);
      FloatVector sum0 = FloatVector.zero(FLOATS);
      FloatVector sum1 = sum0;
      FloatVector sum2 = sum0;
      FloatVector sum3 = sum0;
      for (int d = 0; d < dimensions; d++) {
        long offset = (long) d * FLOATS.vectorByteSize();
        FloatVector centre = FloatVector.fromMemorySegment(FLOATS, group, offset, LITTLE_ENDIAN);
        FloatVector gap0 = centre.sub(points.getAtIndex(COORDINATE, at0 + d));
        FloatVector gap1 = centre.sub(points.getAtIndex(COORDINATE, at1 + d));
        FloatVector gap2 = centre.sub(points.getAtIndex(COORDINATE, at2 + d));
        FloatVector gap3 = centre.sub(points.getAtIndex(COORDINATE, at3 + d));
        sum0 = sum0.add(gap0.mul(gap0));
        sum1 = sum1.add(gap1.mul(gap1));
        sum2 = sum2.add(gap2.mul(gap2));
        sum3 = sum3.add(gap3.mul(gap3));
      }
      // Floats that are not negative sort as their bits do, and integers compare faster.
      IntVector bits0 = sum0.reinterpretAsInts();
      IntVector bits1 = sum1.reinterpretAsInts();
      IntVector bits2 = sum2.reinterpretAsInts();
      IntVector bits3 = sum3.reinterpretAsInts();
      int least0 = bits0.reduceLanes(MIN);
      int least1 = bits1.reduceLanes(MIN);
      int least2 = bits2.reduceLanes(MIN);
      int least3 = bits3.reduceLanes(MIN);
      offer(nearest, i, least0, first + bits0.eq(least0).firstTrue());
      offer(nearest, i + 1, least1, first + bits1.eq(least1).firstTrue());
      offer(nearest, i + 2, least2, first + bits2.eq(least2).firstTrue());
      offer(nearest, i + 3, least3, first + bits3.eq(least3).firstTrue());
    }
  }

  /** An entry has the distance above the cluster, so a tie goes to the first cluster. */
  private static void offer(MemorySegment nearest, int point, int distanceBits, int cluster) {
    long entry = (long) distanceBits << Integer.SIZE | cluster;
    nearest.setAtIndex(JAVA_LONG, point, Math.min(entry, nearest.getAtIndex(JAVA_LONG, point)));
  }

  private void tally(MemorySegment points, int count, MemorySegment nearest, MemorySegment sums) {
    int whole = DOUBLES.loopBound(dimensions);
    for (int i = 0; i < count; i++) {
      long entry = nearest.getAtIndex(JAVA_LONG, i);
      long row = (int) entry * Clusters.rowLength(dimensions);
      long point = (long) i * dimensions;
      add(sums, row + dimensions + Clusters.SIZE, 1);
      add(sums, row + dimensions + Clusters.INERTIA, Float.intBitsToFloat((int) (entry >> 32)));
      for (int d = whole; d < dimensions; d++) {
        add(sums, row + d, points.getAtIndex(COORDINATE, point + d));
      }
      for (int d = 0; d < whole; d += DOUBLES.length()) {
        long at = (row + d) * Double.BYTES;
        var values =
            FloatVector.fromMemorySegment(HALF, points, (point + d) * Float.BYTES, LITTLE_ENDIAN);
        DoubleVector.fromMemorySegment(DOUBLES, sums, at, nativeOrder())
            .add(values.convertShape(F2D, DOUBLES, 0))
            .intoMemorySegment(sums, at, nativeOrder());
      }
    }
  }

  private static void add(MemorySegment sums, long index, double value) {
    sums.setAtIndex(JAVA_DOUBLE, index, sums.getAtIndex(JAVA_DOUBLE, index) + value);
  }
}
