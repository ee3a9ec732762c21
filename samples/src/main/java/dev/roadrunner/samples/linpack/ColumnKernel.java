package dev.roadrunner.samples.linpack;

import static dev.roadrunner.samples.linpack.StripMatrix.ROW;
import static dev.roadrunner.samples.linpack.StripMatrix.ROW_BYTES;
import static dev.roadrunner.samples.linpack.StripMatrix.WIDTH;
import static dev.roadrunner.samples.linpack.Vectors.ORDER;
import static dev.roadrunner.samples.linpack.Vectors.SPECIES;
import static dev.roadrunner.samples.linpack.Vectors.VECTOR_BYTES;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static jdk.incubator.vector.DoubleVector.broadcast;
import static jdk.incubator.vector.DoubleVector.fromMemorySegment;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.TaskBuilder;
import dev.roadrunner.alf.WorkBlock;
import java.lang.foreign.MemorySegment;

/**
 * One step of Gaussian elimination within a strip: replaces a column with its multipliers, updates
 * the columns to its right, and searches the next of them for a pivot while the rows are at hand.
 *
 * @param column within the strip
 */
record ColumnKernel(int column) implements SpeKernel {
  /** Large, as a row takes only nanoseconds and every block adds a result to merge. */
  private static final int BLOCK_ROWS = 960;

  /** Returns the pivot of the strip's first column, as an index into {@code rows}. */
  static int firstPivot(Alf alf, MemorySegment rows) {
    return findPivot(alf.task(ColumnKernel::searchFirstColumn).in(rows, ROW));
  }

  /** Eliminates a column from {@code rows}, and returns the pivot of the next, if there is one. */
  static int eliminate(Alf alf, int column, MemorySegment pivotRow, MemorySegment rows) {
    return findPivot(
        alf.task(new ColumnKernel(column)).table(pivotRow).scratch(ROW_BYTES).inOut(rows, ROW));
  }

  private static int findPivot(TaskBuilder task) {
    task.named("column").grain(BLOCK_ROWS).reduce(Pivot.SEARCH);
    return Pivot.row(task.submit().result(Pivot.SEARCH));
  }

  @Override
  public void compute(WorkBlock block) {
    double scale = -1 / block.table(0).getAtIndex(JAVA_DOUBLE, column);
    // Zeros let a vector pass over finished columns without changing them.
    MemorySegment pivotRow = block.scratch().copyFrom(block.table(0));
    pivotRow.asSlice(0, (column + 1L) * Double.BYTES).fill((byte) 0);
    eliminateRows(block, pivotRow, scale);
  }

  private void eliminateRows(WorkBlock block, MemorySegment pivotRow, double scale) {
    MemorySegment rows = block.inOut(0);
    MemorySegment source = pivotRow.asSlice(0, ROW_BYTES);
    long here = (long) column * Double.BYTES;
    // The last column has no next, and searches itself to no purpose.
    long next = Math.min(here + Double.BYTES, ROW_BYTES - Double.BYTES);
    long firstVector = next - next % VECTOR_BYTES;
    double greatest = 0;
    long best = 0;
    for (long rowAt = 0; rowAt != rows.byteSize(); rowAt += ROW_BYTES) {
      MemorySegment row = rows.asSlice(rowAt, ROW_BYTES);
      double multiplier = scale * row.get(JAVA_DOUBLE_UNALIGNED, here);
      var multipliers = broadcast(SPECIES, multiplier);
      for (long at = firstVector; at != ROW_BYTES; at += VECTOR_BYTES) {
        multipliers
            .fma(
                fromMemorySegment(SPECIES, source, at, ORDER),
                fromMemorySegment(SPECIES, row, at, ORDER))
            .intoMemorySegment(row, at, ORDER);
      }
      double magnitude = Math.abs(row.get(JAVA_DOUBLE_UNALIGNED, next));
      if (magnitude > greatest) {
        greatest = magnitude;
        best = rowAt;
      }
      row.set(JAVA_DOUBLE_UNALIGNED, here, multiplier);
    }
    Pivot.offer(block, greatest, block.first() + best / ROW_BYTES);
  }

  private static void searchFirstColumn(WorkBlock block) {
    for (long row = 0; row < block.count(); row++) {
      double entry = block.in(0).getAtIndex(JAVA_DOUBLE, row * WIDTH);
      Pivot.offer(block, Math.abs(entry), block.first() + row);
    }
  }
}
