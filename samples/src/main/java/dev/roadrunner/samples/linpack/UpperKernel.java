package dev.roadrunner.samples.linpack;

import static dev.roadrunner.samples.linpack.StripMatrix.ROW_BYTES;
import static dev.roadrunner.samples.linpack.Tile.LOWER_BYTES;
import static dev.roadrunner.samples.linpack.Vectors.ORDER;
import static dev.roadrunner.samples.linpack.Vectors.SPECIES;
import static dev.roadrunner.samples.linpack.Vectors.VECTOR_BYTES;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromMemorySegment;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.WorkBlock;
import java.lang.foreign.MemorySegment;

/**
 * Turns the top rows of strips into U, by solving with the top of L as LAPACK's dtrsm does. A block
 * is one strip.
 */
record UpperKernel() implements SpeKernel {
  /**
   * Starts the task.
   *
   * @param lower the top rows of L
   * @param topRows strips by rows
   */
  static Task submit(Alf alf, MemorySegment lower, Grid topRows) {
    return alf.task(new UpperKernel())
        .named("upper")
        .table(lower)
        .inOut(topRows)
        .grain(1, topRows.extent(1))
        .submit();
  }

  @Override
  public void compute(WorkBlock block) {
    MemorySegment top = block.inOut(0);
    int depth = (int) block.count();
    for (int row = 0; row < depth; row += Tile.ROWS) {
      Tile.multiplyAdd(block.table(0), top, top, row, row);
      solveDiagonal(block.table(0), top, row);
    }
  }

  /** Adds to each row of one tile what the tile's rows above it contribute. */
  private static void solveDiagonal(MemorySegment lower, MemorySegment top, long first) {
    for (long row = first + 1; row != first + Tile.ROWS; row++) {
      for (long k = first; k != row; k++) {
        var factor =
            broadcast(
                SPECIES, lower.get(JAVA_DOUBLE_UNALIGNED, row * LOWER_BYTES + k * Double.BYTES));
        for (long at = 0; at != ROW_BYTES; at += VECTOR_BYTES) {
          var above = fromMemorySegment(SPECIES, top, k * ROW_BYTES + at, ORDER);
          var sum = fromMemorySegment(SPECIES, top, row * ROW_BYTES + at, ORDER);
          factor.fma(above, sum).intoMemorySegment(top, row * ROW_BYTES + at, ORDER);
        }
      }
    }
  }
}
