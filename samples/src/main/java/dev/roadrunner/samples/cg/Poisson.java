package dev.roadrunner.samples.cg;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Ragged;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.WorkBlock;
import java.io.Serializable;
import java.lang.foreign.MemorySegment;

/**
 * Poisson's equation on the unit square, zero at the edge, with n by n inner points. The solution
 * is x(1 - x)y(1 - y), for which the five-point stencil is exact, so any error is the solver's.
 */
public record Poisson(int n) implements Serializable {
  /** Keeps the offset of every entry within an int. */
  private static final int MAX_N = 20_000;

  /** Checks the size. */
  public Poisson {
    if (n < 1 || n > MAX_N) {
      throw new IllegalArgumentException("n must be from 1 to " + MAX_N + ", but is " + n);
    }
  }

  int unknowns() {
    return n * n;
  }

  int entries() {
    return rowStart(unknowns());
  }

  /** Builds the matrix in memory that the pool owns, and waits for it. */
  public SparseMatrix matrix(Alf alf) {
    MemorySegment starts = alf.allocate(JAVA_INT, unknowns() + 1L);
    for (int row = 0; row <= unknowns(); row++) {
      starts.setAtIndex(JAVA_INT, row, rowStart(row));
    }
    Ragged rows = Ragged.of(starts, JAVA_INT);
    MemorySegment values = alf.allocate(JAVA_DOUBLE, entries());
    MemorySegment columns = alf.allocate(JAVA_INT, entries());
    alf.task(this::writeRows)
        .out(rows, values, JAVA_DOUBLE)
        .out(rows, columns, JAVA_INT)
        .submit()
        .await();
    return new SparseMatrix(rows, values, columns);
  }

  /** Five entries for each earlier row, less its neighbours beyond each of the four edges. */
  private int rowStart(int row) {
    int beyond = Math.min(row, n) + Math.max(0, row + n - n * n) + Math.ceilDiv(row, n) + row / n;
    return 5 * row - beyond;
  }

  private void writeRows(WorkBlock block) {
    for (int i = 0; i < block.count(); i++) {
      int row = (int) block.first() + i;
      long at = block.rowStart(i);
      at = row >= n ? put(block, at, row - n, -1) : at;
      at = row % n > 0 ? put(block, at, row - 1, -1) : at;
      at = put(block, at, row, 4);
      at = row % n < n - 1 ? put(block, at, row + 1, -1) : at;
      if (row + n < unknowns()) {
        put(block, at, row + n, -1);
      }
    }
  }

  private static long put(WorkBlock block, long at, int column, double value) {
    block.out(0).setAtIndex(JAVA_DOUBLE, at, value);
    block.out(1).setAtIndex(JAVA_INT, at, column);
    return at + 1;
  }

  /** Builds the right-hand side in memory that the pool owns, and waits for it. */
  public MemorySegment rightHandSide(Alf alf) {
    SpeKernel load =
        block -> {
          for (long i = 0; i < block.count(); i++) {
            long row = block.first() + i;
            double source = 2 * (arch(row % n) + arch(row / n));
            block.out(0).setAtIndex(JAVA_DOUBLE, i, source / (n + 1.0) / (n + 1.0));
          }
        };
    MemorySegment b = alf.allocate(JAVA_DOUBLE, unknowns());
    alf.task(load).out(b, JAVA_DOUBLE).submit().await();
    return b;
  }

  /** The largest error in a solution, over the true one's peak of 1/16. NaN if any value is. */
  double error(MemorySegment solution) {
    double worst = 0;
    for (int row = 0; row < unknowns(); row++) {
      double exact = arch(row % n) * arch(row / n);
      worst = Math.max(worst, Math.abs(solution.getAtIndex(JAVA_DOUBLE, row) - exact));
    }
    return 16 * worst;
  }

  private double arch(long point) {
    double x = (double) (point + 1) / (n + 1);
    return x * (1 - x);
  }
}
