package dev.roadrunner.samples.cg;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.WorkBlock;
import java.lang.foreign.MemorySegment;

/** The passes of conjugate gradients. Memory is their limit, so each does all that it can. */
final class Kernels {
  static final Reduction.OfDouble DOT = Reduction.sumOfDoubles();

  private Kernels() {}

  /** x = 0, r = p = b, and the dot product of r with itself. */
  static void start(WorkBlock block) {
    MemorySegment b = block.in(0);
    block.out(0).fill((byte) 0);
    block.out(1).copyFrom(b);
    block.out(2).copyFrom(b);
    DOT.add(block, dot(b, b));
  }

  /** q = Ap, and the dot product of p and q. A row may need any part of p, so p is shared. */
  static void multiply(WorkBlock block) {
    MemorySegment values = block.in(0);
    MemorySegment columns = block.in(1);
    MemorySegment p = block.shared(0);
    MemorySegment q = block.out(0);
    int entries = Math.toIntExact(block.rowStart(block.count()));
    int row = 0;
    int end = (int) block.rowStart(1);
    double sum = 0;
    // One loop over all entries, as a loop for each short row would spend its time setting up
    // bounds checks. A positive definite matrix has no empty row to skip.
    for (int entry = 0; entry < entries; entry++) {
      if (entry == end) {
        q.setAtIndex(JAVA_DOUBLE, row++, sum);
        end = (int) block.rowStart(row + 1L);
        sum = 0;
      }
      int column = columns.get(JAVA_INT_UNALIGNED, 4L * entry);
      sum +=
          values.get(JAVA_DOUBLE_UNALIGNED, 8L * entry) * p.get(JAVA_DOUBLE_UNALIGNED, 8L * column);
    }
    q.setAtIndex(JAVA_DOUBLE, row, sum);
    DOT.add(block, dot(q, p.asSlice(block.first() * Double.BYTES, q.byteSize())));
  }

  private static double dot(MemorySegment a, MemorySegment b) {
    int count = (int) (a.byteSize() / Double.BYTES);
    double sum = 0;
    for (int i = 0; i < count; i++) {
      sum += a.getAtIndex(JAVA_DOUBLE, i) * b.getAtIndex(JAVA_DOUBLE, i);
    }
    return sum;
  }

  /** r -= alpha q, and the dot product of r with itself. */
  static void correct(WorkBlock block) {
    MemorySegment q = block.in(0);
    MemorySegment r = block.inOut(0);
    double alpha = block.doubleParameter(0);
    long count = block.count();
    double dot = 0;
    for (long i = 0; i < count; i++) {
      double left = r.getAtIndex(JAVA_DOUBLE, i) - alpha * q.getAtIndex(JAVA_DOUBLE, i);
      r.setAtIndex(JAVA_DOUBLE, i, left);
      dot += left * left;
    }
    DOT.add(block, dot);
  }

  /** x += alpha p, and then p = r + beta p. */
  static void advance(WorkBlock block) {
    MemorySegment r = block.in(0);
    MemorySegment x = block.inOut(0);
    MemorySegment p = block.inOut(1);
    double alpha = block.doubleParameter(0);
    double beta = block.doubleParameter(1);
    long count = block.count();
    for (long i = 0; i < count; i++) {
      double direction = p.getAtIndex(JAVA_DOUBLE, i);
      x.setAtIndex(JAVA_DOUBLE, i, x.getAtIndex(JAVA_DOUBLE, i) + alpha * direction);
      p.setAtIndex(JAVA_DOUBLE, i, r.getAtIndex(JAVA_DOUBLE, i) + beta * direction);
    }
  }
}
