package dev.roadrunner.samples.linpack;

import static dev.roadrunner.samples.linpack.StripMatrix.ROW;
import static dev.roadrunner.samples.linpack.StripMatrix.ROW_BYTES;
import static dev.roadrunner.samples.linpack.StripMatrix.WIDTH;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.WorkBlock;
import java.lang.foreign.MemorySegment;

/** Solves Ux = y from the last strip to the first. */
final class BackSubstitution {
  private final Alf alf;
  private final StripMatrix matrix;

  /** Each element holds y until it is solved. The padding stays 0, which cancels b's column. */
  private final MemorySegment x;

  BackSubstitution(Alf alf, StripMatrix matrix) {
    this.alf = alf;
    this.matrix = matrix;
    // Not a Java array: a kernel that mixes those with native segments can be several times slower.
    x = alf.allocate(JAVA_DOUBLE, matrix.height());
  }

  /** Returns x, given U in the place of A and y in the place of b. */
  double[] solve() {
    int n = matrix.n();
    for (int row = 0; row < n; row++) {
      x.setAtIndex(JAVA_DOUBLE, row, matrix.get(row, n));
    }
    for (int strip = matrix.strips() - 1; strip >= 0; strip--) {
      int top = strip * WIDTH;
      solveDiagonal(top, Math.min(top + WIDTH, n));
      alf.task(BackSubstitution::subtractProducts)
          .named("back substitution")
          .table(x.asSlice(strip * ROW_BYTES, ROW_BYTES))
          .in(matrix.rows(strip, 0, top), ROW)
          .inOut(x.asSlice(0, strip * ROW_BYTES), JAVA_DOUBLE)
          .submit()
          .await();
    }
    return x.asSlice(0, (long) n * Double.BYTES).toArray(JAVA_DOUBLE);
  }

  private void solveDiagonal(int top, int bottom) {
    for (int row = bottom - 1; row >= top; row--) {
      double rest = x.getAtIndex(JAVA_DOUBLE, row);
      for (int column = row + 1; column < bottom; column++) {
        rest -= matrix.get(row, column) * x.getAtIndex(JAVA_DOUBLE, column);
      }
      x.setAtIndex(JAVA_DOUBLE, row, rest / matrix.get(row, row));
    }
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
