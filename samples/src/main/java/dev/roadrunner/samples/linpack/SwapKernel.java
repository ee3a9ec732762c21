package dev.roadrunner.samples.linpack;

import static dev.roadrunner.samples.linpack.StripMatrix.ROW;
import static dev.roadrunner.samples.linpack.StripMatrix.ROW_BYTES;
import static dev.roadrunner.samples.linpack.Vectors.ORDER;
import static dev.roadrunner.samples.linpack.Vectors.SPECIES;
import static dev.roadrunner.samples.linpack.Vectors.VECTOR_BYTES;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static jdk.incubator.vector.DoubleVector.fromMemorySegment;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.BlockWriter;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.WorkBlock;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;

/**
 * Swaps the pivot rows to the top, as LAPACK's dlaswp does. A block is a few strips, and gathers
 * their scattered rows with transfer lists: the top rows strip by strip into one buffer, and the
 * pivot rows that lie further down row by row into another.
 *
 * @param depth the number of top rows
 */
record SwapKernel(int depth) implements SpeKernel {
  private static final int BUFFER_ROWS = 4 * Tile.MAX_DEPTH;

  /**
   * Starts the task.
   *
   * @param pivots the row that each top row is swapped with, in turn, counted from the first
   * @param topRows strips by rows
   */
  static Task submit(Alf alf, int[] pivots, Grid topRows) {
    int depth = pivots.length;
    // A slot is a place in the buffers: first come the top rows, then the far ones.
    int[] slots = new int[depth];
    var farSlots = new LinkedHashMap<Integer, Integer>();
    for (int i = 0; i < depth; i++) {
      slots[i] =
          pivots[i] < depth
              ? pivots[i]
              : farSlots.computeIfAbsent(pivots[i], _ -> depth + farSlots.size());
    }
    try (BlockQueue queue =
        alf.blocks(new SwapKernel(depth))
            .named("swap")
            .table(MemorySegment.ofArray(slots))
            .inOut(topRows.data(), ROW, BUFFER_ROWS)
            .inOut(topRows.data(), ROW, BUFFER_ROWS)
            .open()) {
      BlockWriter writer = queue.writer();
      long stride = topRows.stride(0);
      for (long strip = 0; strip < topRows.extent(0); strip += BUFFER_ROWS / depth) {
        long strips = Math.min(BUFFER_ROWS / depth, topRows.extent(0) - strip);
        long first = topRows.origin() + strip * stride;
        writer.inOut(0, first, depth, strips, stride);
        for (int row : farSlots.keySet()) {
          writer.inOut(1, first + row, 1, strips, stride);
        }
        writer.enqueue();
      }
      return queue.finish();
    }
  }

  @Override
  public void compute(WorkBlock block) {
    MemorySegment top = block.inOut(0);
    MemorySegment far = block.inOut(1);
    long strips = block.count() / depth;
    for (int row = 0; row < depth; row++) {
      int slot = block.table(0).getAtIndex(JAVA_INT, row);
      for (long strip = 0; strip < strips; strip++) {
        if (slot < depth) {
          swap(top, strip * depth + row, top, strip * depth + slot);
        } else {
          swap(top, strip * depth + row, far, (slot - depth) * strips + strip);
        }
      }
    }
  }

  private static void swap(MemorySegment one, long row, MemorySegment other, long otherRow) {
    for (long left = 0; left != ROW_BYTES; left += VECTOR_BYTES) {
      long at = row * ROW_BYTES + left;
      long otherAt = otherRow * ROW_BYTES + left;
      var held = fromMemorySegment(SPECIES, one, at, ORDER);
      fromMemorySegment(SPECIES, other, otherAt, ORDER).intoMemorySegment(one, at, ORDER);
      held.intoMemorySegment(other, otherAt, ORDER);
    }
  }
}
