package dev.roadrunner.samples.linpack;

import static dev.roadrunner.samples.linpack.StripMatrix.ROW_BYTES;
import static dev.roadrunner.samples.linpack.Vectors.ORDER;
import static dev.roadrunner.samples.linpack.Vectors.SPECIES;
import static dev.roadrunner.samples.linpack.Vectors.VECTOR_BYTES;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromMemorySegment;

import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * C += L U for a few rows of one strip, which stay in twelve registers. Nearly all the time goes
 * here, and the shape of the loops matters:
 *
 * <ul>
 *   <li>Offsets into a slice of constant size need no bounds checks.
 *   <li>A loop that ends on {@code !=} is not unrolled by the JIT, which would spill registers.
 *   <li>With many more accumulators, the JIT's first tier gives up and the method stays slow.
 * </ul>
 */
final class Tile {
  /** The most columns that L may have. A square of that side has to fit the local store. */
  static final int MAX_DEPTH = 6 * StripMatrix.WIDTH;

  /** One row of L, of which only the first {@code depth} elements are read. */
  static final MemoryLayout LOWER_ROW =
      MemoryLayout.sequenceLayout(MAX_DEPTH, ValueLayout.JAVA_DOUBLE);

  static final long LOWER_BYTES = (long) MAX_DEPTH * Double.BYTES;

  private static final boolean WIDE = 3 * VECTOR_BYTES == ROW_BYTES;

  /** The rows of C in one tile. */
  static final int ROWS = WIDE ? 4 : 6;

  private Tile() {}

  /**
   * Adds {@code lower} times {@code upper} to {@link #ROWS} rows of {@code strip}.
   *
   * @param row the first row, of both {@code lower} and {@code strip}
   * @param depth the columns of {@code lower} and rows of {@code upper} to use; an even number
   */
  static void multiplyAdd(
      MemorySegment lower, MemorySegment upper, MemorySegment strip, long row, int depth) {
    if (WIDE) {
      fourByThree(lower, upper, strip, row, depth);
    } else {
      for (long left = 0; left < ROW_BYTES; left += 2 * VECTOR_BYTES) {
        sixByTwo(lower, upper, strip, row, left, depth);
      }
    }
  }

  /** Four rows of three vectors, two steps at a time, for processors with 32 registers. */
  private static void fourByThree(
      MemorySegment lower, MemorySegment upper, MemorySegment strip, long row, int depth) {
    MemorySegment c = strip.asSlice(row * ROW_BYTES, 4 * ROW_BYTES);
    var c00 = fromMemorySegment(SPECIES, c, 0, ORDER);
    var c01 = fromMemorySegment(SPECIES, c, VECTOR_BYTES, ORDER);
    var c02 = fromMemorySegment(SPECIES, c, 2 * VECTOR_BYTES, ORDER);
    var c10 = fromMemorySegment(SPECIES, c, ROW_BYTES, ORDER);
    var c11 = fromMemorySegment(SPECIES, c, ROW_BYTES + VECTOR_BYTES, ORDER);
    var c12 = fromMemorySegment(SPECIES, c, ROW_BYTES + 2 * VECTOR_BYTES, ORDER);
    var c20 = fromMemorySegment(SPECIES, c, 2 * ROW_BYTES, ORDER);
    var c21 = fromMemorySegment(SPECIES, c, 2 * ROW_BYTES + VECTOR_BYTES, ORDER);
    var c22 = fromMemorySegment(SPECIES, c, 2 * ROW_BYTES + 2 * VECTOR_BYTES, ORDER);
    var c30 = fromMemorySegment(SPECIES, c, 3 * ROW_BYTES, ORDER);
    var c31 = fromMemorySegment(SPECIES, c, 3 * ROW_BYTES + VECTOR_BYTES, ORDER);
    var c32 = fromMemorySegment(SPECIES, c, 3 * ROW_BYTES + 2 * VECTOR_BYTES, ORDER);
    long lowerAt = row * LOWER_BYTES;
    for (long upperAt = 0; upperAt != depth * ROW_BYTES; upperAt += 2 * ROW_BYTES) {
      MemorySegment l = lower.asSlice(lowerAt, 3 * LOWER_BYTES + 2 * Double.BYTES);
      MemorySegment u = upper.asSlice(upperAt, 2 * ROW_BYTES);
      lowerAt += 2 * Double.BYTES;

      var u0 = fromMemorySegment(SPECIES, u, 0, ORDER);
      var u1 = fromMemorySegment(SPECIES, u, VECTOR_BYTES, ORDER);
      var u2 = fromMemorySegment(SPECIES, u, 2 * VECTOR_BYTES, ORDER);
      var l0 = broadcast(SPECIES, l.get(JAVA_DOUBLE_UNALIGNED, 0));
      c00 = l0.fma(u0, c00);
      c01 = l0.fma(u1, c01);
      c02 = l0.fma(u2, c02);
      var l1 = broadcast(SPECIES, l.get(JAVA_DOUBLE_UNALIGNED, LOWER_BYTES));
      c10 = l1.fma(u0, c10);
      c11 = l1.fma(u1, c11);
      c12 = l1.fma(u2, c12);
      var l2 = broadcast(SPECIES, l.get(JAVA_DOUBLE_UNALIGNED, 2 * LOWER_BYTES));
      c20 = l2.fma(u0, c20);
      c21 = l2.fma(u1, c21);
      c22 = l2.fma(u2, c22);
      var l3 = broadcast(SPECIES, l.get(JAVA_DOUBLE_UNALIGNED, 3 * LOWER_BYTES));
      c30 = l3.fma(u0, c30);
      c31 = l3.fma(u1, c31);
      c32 = l3.fma(u2, c32);

      u0 = fromMemorySegment(SPECIES, u, ROW_BYTES, ORDER);
      u1 = fromMemorySegment(SPECIES, u, ROW_BYTES + VECTOR_BYTES, ORDER);
      u2 = fromMemorySegment(SPECIES, u, ROW_BYTES + 2 * VECTOR_BYTES, ORDER);
      l0 = broadcast(SPECIES, l.get(JAVA_DOUBLE_UNALIGNED, Double.BYTES));
      c00 = l0.fma(u0, c00);
      c01 = l0.fma(u1, c01);
      c02 = l0.fma(u2, c02);
      l1 = broadcast(SPECIES, l.get(JAVA_DOUBLE_UNALIGNED, LOWER_BYTES + Double.BYTES));
      c10 = l1.fma(u0, c10);
      c11 = l1.fma(u1, c11);
      c12 = l1.fma(u2, c12);
      l2 = broadcast(SPECIES, l.get(JAVA_DOUBLE_UNALIGNED, 2 * LOWER_BYTES + Double.BYTES));
      c20 = l2.fma(u0, c20);
      c21 = l2.fma(u1, c21);
      c22 = l2.fma(u2, c22);
      l3 = broadcast(SPECIES, l.get(JAVA_DOUBLE_UNALIGNED, 3 * LOWER_BYTES + Double.BYTES));
      c30 = l3.fma(u0, c30);
      c31 = l3.fma(u1, c31);
      c32 = l3.fma(u2, c32);
    }
    c00.intoMemorySegment(c, 0, ORDER);
    c01.intoMemorySegment(c, VECTOR_BYTES, ORDER);
    c02.intoMemorySegment(c, 2 * VECTOR_BYTES, ORDER);
    c10.intoMemorySegment(c, ROW_BYTES, ORDER);
    c11.intoMemorySegment(c, ROW_BYTES + VECTOR_BYTES, ORDER);
    c12.intoMemorySegment(c, ROW_BYTES + 2 * VECTOR_BYTES, ORDER);
    c20.intoMemorySegment(c, 2 * ROW_BYTES, ORDER);
    c21.intoMemorySegment(c, 2 * ROW_BYTES + VECTOR_BYTES, ORDER);
    c22.intoMemorySegment(c, 2 * ROW_BYTES + 2 * VECTOR_BYTES, ORDER);
    c30.intoMemorySegment(c, 3 * ROW_BYTES, ORDER);
    c31.intoMemorySegment(c, 3 * ROW_BYTES + VECTOR_BYTES, ORDER);
    c32.intoMemorySegment(c, 3 * ROW_BYTES + 2 * VECTOR_BYTES, ORDER);
  }

  /**
   * Six rows of two vectors, for processors with 16 registers. L is not sliced here: its bounds
   * checks keep the JIT from loading all six elements at once, for which there is no room.
   */
  private static void sixByTwo(
      MemorySegment lower,
      MemorySegment upper,
      MemorySegment strip,
      long row,
      long left,
      int depth) {
    MemorySegment c = strip.asSlice(row * ROW_BYTES + left, 5 * ROW_BYTES + 2 * VECTOR_BYTES);
    var c00 = fromMemorySegment(SPECIES, c, 0, ORDER);
    var c01 = fromMemorySegment(SPECIES, c, VECTOR_BYTES, ORDER);
    var c10 = fromMemorySegment(SPECIES, c, ROW_BYTES, ORDER);
    var c11 = fromMemorySegment(SPECIES, c, ROW_BYTES + VECTOR_BYTES, ORDER);
    var c20 = fromMemorySegment(SPECIES, c, 2 * ROW_BYTES, ORDER);
    var c21 = fromMemorySegment(SPECIES, c, 2 * ROW_BYTES + VECTOR_BYTES, ORDER);
    var c30 = fromMemorySegment(SPECIES, c, 3 * ROW_BYTES, ORDER);
    var c31 = fromMemorySegment(SPECIES, c, 3 * ROW_BYTES + VECTOR_BYTES, ORDER);
    var c40 = fromMemorySegment(SPECIES, c, 4 * ROW_BYTES, ORDER);
    var c41 = fromMemorySegment(SPECIES, c, 4 * ROW_BYTES + VECTOR_BYTES, ORDER);
    var c50 = fromMemorySegment(SPECIES, c, 5 * ROW_BYTES, ORDER);
    var c51 = fromMemorySegment(SPECIES, c, 5 * ROW_BYTES + VECTOR_BYTES, ORDER);
    long lowerAt = row * LOWER_BYTES;
    for (long upperAt = left; upperAt != left + depth * ROW_BYTES; upperAt += ROW_BYTES) {
      MemorySegment u = upper.asSlice(upperAt, 2 * VECTOR_BYTES);
      var u0 = fromMemorySegment(SPECIES, u, 0, ORDER);
      var u1 = fromMemorySegment(SPECIES, u, VECTOR_BYTES, ORDER);
      var l0 = broadcast(SPECIES, lower.get(JAVA_DOUBLE_UNALIGNED, lowerAt));
      c00 = l0.fma(u0, c00);
      c01 = l0.fma(u1, c01);
      var l1 = broadcast(SPECIES, lower.get(JAVA_DOUBLE_UNALIGNED, lowerAt + LOWER_BYTES));
      c10 = l1.fma(u0, c10);
      c11 = l1.fma(u1, c11);
      var l2 = broadcast(SPECIES, lower.get(JAVA_DOUBLE_UNALIGNED, lowerAt + 2 * LOWER_BYTES));
      c20 = l2.fma(u0, c20);
      c21 = l2.fma(u1, c21);
      var l3 = broadcast(SPECIES, lower.get(JAVA_DOUBLE_UNALIGNED, lowerAt + 3 * LOWER_BYTES));
      c30 = l3.fma(u0, c30);
      c31 = l3.fma(u1, c31);
      var l4 = broadcast(SPECIES, lower.get(JAVA_DOUBLE_UNALIGNED, lowerAt + 4 * LOWER_BYTES));
      c40 = l4.fma(u0, c40);
      c41 = l4.fma(u1, c41);
      var l5 = broadcast(SPECIES, lower.get(JAVA_DOUBLE_UNALIGNED, lowerAt + 5 * LOWER_BYTES));
      c50 = l5.fma(u0, c50);
      c51 = l5.fma(u1, c51);
      lowerAt += Double.BYTES;
    }
    c00.intoMemorySegment(c, 0, ORDER);
    c01.intoMemorySegment(c, VECTOR_BYTES, ORDER);
    c10.intoMemorySegment(c, ROW_BYTES, ORDER);
    c11.intoMemorySegment(c, ROW_BYTES + VECTOR_BYTES, ORDER);
    c20.intoMemorySegment(c, 2 * ROW_BYTES, ORDER);
    c21.intoMemorySegment(c, 2 * ROW_BYTES + VECTOR_BYTES, ORDER);
    c30.intoMemorySegment(c, 3 * ROW_BYTES, ORDER);
    c31.intoMemorySegment(c, 3 * ROW_BYTES + VECTOR_BYTES, ORDER);
    c40.intoMemorySegment(c, 4 * ROW_BYTES, ORDER);
    c41.intoMemorySegment(c, 4 * ROW_BYTES + VECTOR_BYTES, ORDER);
    c50.intoMemorySegment(c, 5 * ROW_BYTES, ORDER);
    c51.intoMemorySegment(c, 5 * ROW_BYTES + VECTOR_BYTES, ORDER);
  }
}
