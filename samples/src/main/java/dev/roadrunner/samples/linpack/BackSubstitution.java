package dev.roadrunner.samples.linpack;

import static dev.roadrunner.samples.linpack.StripMatrix.ROW;
import static dev.roadrunner.samples.linpack.StripMatrix.ROW_BYTES;
import static dev.roadrunner.samples.linpack.StripMatrix.WIDTH;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.WorkBlock;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Solves Ux = y from the last strip to the first. */
final class BackSubstitution {
  private BackSubstitution() {}

  /** Returns x, given U in the place of A and y in the place of b. */
  static double[] solve(Alf alf, StripMatrix matrix) {
    int n = matrix.n();
    // Each element holds y until it is solved. The padding stays 0, which cancels the last column.
    double[] x = new double[matrix.height()];
    for (int row = 0; row < n; row++) {
      x[row] = matrix.get(row, n);
    }
    MemorySegment unknowns = MemorySegment.ofArray(x);
    for (int strip = matrix.strips() - 1; strip >= 0; strip--) {
      int top = strip * WIDTH;
      for (int column = Math.min(top + WIDTH, n) - 1; column >= top; column--) {
        x[column] /= matrix.get(column, column);
        for (int row = top; row < column; row++) {
          x[row] -= matrix.get(row, column) * x[column];
        }
      }
      alf.task(BackSubstitution::subtractProducts)
          .named("back substitution")
          .table(unknowns.asSlice(strip * ROW_BYTES, ROW_BYTES))
          .in(matrix.rows(strip, 0, top), ROW)
          .inOut(unknowns.asSlice(0, strip * ROW_BYTES), JAVA_DOUBLE)
          .submit()
          .await();
    }
    return Arrays.copyOf(x, n);
  }

  private static void subtractProducts(WorkBlock block) {
    MemorySegment solved = block.table(0);
    MemorySegment upper = block.in(0);
    MemorySegment y = block.inOut(0);
    for (long row = 0; row < block.count(); row++) {
      double sum = 0;
      for (int j = 0; j < WIDTH; j++) {
        sum += upper.getAtIndex(JAVA_DOUBLE, row * WIDTH + j) * solved.getAtIndex(JAVA_DOUBLE, j);
      }
      y.setAtIndex(JAVA_DOUBLE, row, y.getAtIndex(JAVA_DOUBLE, row) - sum);
    }
  }
}
