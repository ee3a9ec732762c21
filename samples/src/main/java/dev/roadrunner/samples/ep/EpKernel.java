package dev.roadrunner.samples.ep;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.WorkBlock;
import java.lang.foreign.MemorySegment;
import java.util.function.IntConsumer;

/**
 * Turns pairs of uniform draws into Gaussian deviates by the polar method. Index i of the range is
 * pair i of one sequence, so each block jumps the generator ahead to its own first pair.
 */
record EpKernel(Reduction.OfDouble sumX, Reduction.OfDouble sumY, Reduction.Histogram rings)
    implements SpeKernel {
  private static final int BATCH = 1024;
  static final long SCRATCH_BYTES = 2L * BATCH * Double.BYTES;

  private static final long SEED = 271_828_183;
  private static final long MULTIPLIER = 1_220_703_125; // 5^13
  private static final long MASK = (1L << 46) - 1;

  @Override
  public void compute(WorkBlock block) {
    long state = advance(SEED, 2 * block.first());
    MemorySegment points = block.scratch();
    for (long left = block.count(); left > 0; left -= BATCH) {
      // Keeping the accepted points first spares the costly loop a branch that no CPU can predict.
      long accepted = 0;
      for (long i = 0; i < Math.min(left, BATCH); i++) {
        state = state * MULTIPLIER & MASK;
        double x = (double) state * 0x1p-45 - 1;
        state = state * MULTIPLIER & MASK;
        double y = (double) state * 0x1p-45 - 1;
        points.setAtIndex(JAVA_DOUBLE, 2 * accepted, x);
        points.setAtIndex(JAVA_DOUBLE, 2 * accepted + 1, y);
        // The sign bit of 1 - t is clear just when t is at most 1.
        accepted += ~Double.doubleToRawLongBits(1 - (x * x + y * y)) >>> 63;
      }
      tally(block, points, accepted);
    }
  }

  private void tally(WorkBlock block, MemorySegment points, long count) {
    IntConsumer ring = rings.counter(block);
    double sx = 0;
    double sy = 0;
    for (long i = 0; i < count; i++) {
      double x = points.getAtIndex(JAVA_DOUBLE, 2 * i);
      double y = points.getAtIndex(JAVA_DOUBLE, 2 * i + 1);
      double t = x * x + y * y;
      double scale = Math.sqrt(-2 * Math.log(t) / t);
      sx += x * scale;
      sy += y * scale;
      ring.accept((int) (Math.max(Math.abs(x), Math.abs(y)) * scale));
    }
    sumX.add(block, sx);
    sumY.add(block, sy);
  }

  private static long advance(long state, long steps) {
    long result = state;
    long power = MULTIPLIER;
    for (long left = steps; left != 0; left >>>= 1) {
      result = (left & 1) == 0 ? result : result * power & MASK;
      power = power * power & MASK;
    }
    return result;
  }
}
