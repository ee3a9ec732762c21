package dev.roadrunner.samples.linpack;

import static dev.roadrunner.samples.linpack.StripMatrix.ROW;
import static dev.roadrunner.samples.linpack.StripMatrix.ROW_BYTES;
import static dev.roadrunner.samples.linpack.StripMatrix.WIDTH;
import static dev.roadrunner.samples.linpack.Tile.LOWER_BYTES;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Grid;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The strips that are being factored, and what that yields: the pivots and L. L is held negated,
 * which makes every update an addition.
 *
 * <p>Each task is awaited before the next is submitted. All SPEs share it, and the waiting thread
 * stands in for one of them, so no thread has to sleep and wake between tasks.
 */
final class Panel {
  static final int STRIPS = Tile.MAX_DEPTH / WIDTH;

  private final Alf alf;
  private final StripMatrix matrix;

  /**
   * L with its strips side by side, as {@link Tile} reads it. Rows are numbered as the matrix's.
   */
  private final MemorySegment lower;

  /** The row that each top row was swapped with, in turn, both counted from {@link #top}. */
  private final int[] pivots = new int[Tile.MAX_DEPTH];

  private final MemorySegment spareRow;

  /** The panel's first row, and first column. */
  private int top;

  Panel(Alf alf, StripMatrix matrix) {
    this.alf = alf;
    this.matrix = matrix;
    lower = alf.allocate(Tile.LOWER_ROW, matrix.height());
    spareRow = alf.allocate(Tile.LOWER_ROW, 1);
  }

  /** Factors the strips from {@code first} up to {@code end}, which become the panel. */
  void factor(int first, int end) {
    top = first * WIDTH;
    for (int strip = first; strip < end; strip++) {
      if (strip > first) {
        applyTo(strip, strip + 1);
      }
      factorStrip(strip);
      copyToLower(strip);
    }
  }

  /**
   * Applies the panel, which is factored up to strip {@code from}, to the strips up to {@code to}.
   */
  void applyTo(int from, int to) {
    int bottom = from * WIDTH;
    int height = matrix.height();
    Grid topRows = matrix.grid().sub(from, top, to - from, bottom - top);
    SwapKernel.submit(alf, Arrays.copyOf(pivots, bottom - top), topRows).await();
    UpperKernel.submit(alf, lowerRows(top, bottom), topRows).await();
    for (int first = from; first < to; first += UpdateKernel.MAX_STRIPS) {
      List<MemorySegment> uppers = new ArrayList<>();
      List<MemorySegment> targets = new ArrayList<>();
      for (int strip = first; strip < Math.min(first + UpdateKernel.MAX_STRIPS, to); strip++) {
        uppers.add(matrix.rows(strip, top, bottom));
        targets.add(matrix.rows(strip, bottom, height));
      }
      UpdateKernel.submit(alf, lowerRows(bottom, height), uppers, targets).await();
    }
  }

  /** Runs a task for each column, as each pivot depends on all rows of the column before. */
  private void factorStrip(int strip) {
    int left = strip * WIDTH;
    int height = matrix.height();
    int pivot = left + ColumnKernel.firstPivot(alf, matrix.rows(strip, left, height));
    for (int step = left; step < Math.min(left + WIDTH, matrix.n()); step++) {
      // The reciprocal of anything smaller may overflow.
      if (Math.abs(matrix.get(pivot, step)) < Double.MIN_NORMAL) {
        throw new ArithmeticException("the matrix is singular: column " + step + " has no pivot");
      }
      pivots[step - top] = pivot - top;
      MemorySegment pivotRow = matrix.rows(strip, step, step + 1);
      swap(pivotRow, matrix.rows(strip, pivot, pivot + 1));
      swap(lowerRows(step, step + 1), lowerRows(pivot, pivot + 1));
      MemorySegment below = matrix.rows(strip, step + 1, height);
      pivot = step + 1 + ColumnKernel.eliminate(alf, step - left, pivotRow, below);
    }
  }

  private void copyToLower(int strip) {
    int left = strip * WIDTH;
    MemorySegment corner = lower.asSlice(left * LOWER_BYTES + (left - top) / WIDTH * ROW_BYTES);
    alf.task(block -> block.out(0).copyFrom(block.in(0)))
        .named("copy to L")
        .in(matrix.rows(strip, left, matrix.height()), ROW)
        .out(Grid.strided(corner, ROW, new long[] {matrix.height() - left}, new long[] {STRIPS}))
        .submit()
        .await();
  }

  private MemorySegment lowerRows(int from, int to) {
    return lower.asSlice(from * LOWER_BYTES, (to - from) * LOWER_BYTES);
  }

  private void swap(MemorySegment one, MemorySegment other) {
    MemorySegment held = spareRow.asSlice(0, one.byteSize()).copyFrom(one);
    one.copyFrom(other);
    other.copyFrom(held);
  }
}
