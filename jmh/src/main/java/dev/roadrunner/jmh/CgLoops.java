package dev.roadrunner.jmh;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.roadrunner.samples.cg.SparseMatrix;
import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;

/** Conjugate gradients as chunked parallel loops on arrays, fused as the sample's are. */
final class CgLoops {
  private interface Sum {
    double over(int from, int to);
  }

  private final int[] starts;
  private final int[] columns;
  private final double[] values;
  private final double[] b;
  private final double[] x;
  private final double[] r;
  private final double[] p;
  private final double[] q;

  CgLoops(SparseMatrix a, MemorySegment rightHandSide) {
    starts = a.rows().starts().toArray(JAVA_INT);
    columns = a.columns().toArray(JAVA_INT);
    values = a.values().toArray(JAVA_DOUBLE);
    b = rightHandSide.toArray(JAVA_DOUBLE);
    x = new double[b.length];
    r = new double[b.length];
    p = new double[b.length];
    q = new double[b.length];
  }

  /** The norm of the residual after so many steps from zero. */
  double solve(int steps) {
    double squared = sum(this::start);
    for (int step = 0; step < steps; step++) {
      double alpha = squared / sum(this::multiply);
      double next = sum((from, to) -> correct(from, to, alpha));
      double beta = next / squared;
      Data.parallelLoop(b.length, (from, to) -> advance(from, to, alpha, beta));
      squared = next;
    }
    return Math.sqrt(squared);
  }

  private double sum(Sum body) {
    return IntStream.range(0, Data.CHUNKS)
        .parallel()
        .mapToDouble(i -> body.over(Data.chunkStart(b.length, i), Data.chunkStart(b.length, i + 1)))
        .sum();
  }

  private double start(int from, int to) {
    double dot = 0;
    for (int i = from; i < to; i++) {
      x[i] = 0;
      r[i] = b[i];
      p[i] = b[i];
      dot += b[i] * b[i];
    }
    return dot;
  }

  private double multiply(int from, int to) {
    double dot = 0;
    for (int row = from; row < to; row++) {
      double sum = 0;
      for (int entry = starts[row], end = starts[row + 1]; entry < end; entry++) {
        sum += values[entry] * p[columns[entry]];
      }
      q[row] = sum;
      dot += sum * p[row];
    }
    return dot;
  }

  private double correct(int from, int to, double alpha) {
    double dot = 0;
    for (int i = from; i < to; i++) {
      double left = r[i] - alpha * q[i];
      r[i] = left;
      dot += left * left;
    }
    return dot;
  }

  private void advance(int from, int to, double alpha, double beta) {
    for (int i = from; i < to; i++) {
      double direction = p[i];
      x[i] += alpha * direction;
      p[i] = r[i] + beta * direction;
    }
  }
}
