package dev.roadrunner.samples.linpack;

import static dev.roadrunner.samples.linpack.StripMatrix.ROW;
import static dev.roadrunner.samples.linpack.StripMatrix.ROW_BYTES;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.TaskBuilder;
import dev.roadrunner.alf.WorkBlock;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * C += L U, LAPACK's dgemm. U stays in the local store while rows of L and C stream past.
 *
 * @param strips how many strips of C share one pass over L
 */
record UpdateKernel(int strips) implements SpeKernel {
  /** More strips would save passes over L, but leave room only for blocks too short to prefetch. */
  static final int MAX_STRIPS = 3;

  /** A multiple of {@link Tile#ROWS}. With U, one block of this many rows fills the local store. */
  private static final int BLOCK_ROWS = 96;

  /**
   * Starts the task.
   *
   * @param lower rows of L, a multiple of {@link Tile#ROWS}
   * @param uppers the strips of U
   * @param targets the strips of C, as tall as L
   */
  static Task submit(
      Alf alf, MemorySegment lower, List<MemorySegment> uppers, List<MemorySegment> targets) {
    TaskBuilder task = alf.task(new UpdateKernel(targets.size())).named("update");
    uppers.forEach(task::table);
    targets.forEach(target -> task.inOut(target, ROW));
    return task.in(lower, Tile.LOWER_ROW).grain(BLOCK_ROWS).submit();
  }

  @Override
  public void compute(WorkBlock block) {
    MemorySegment lower = block.in(0);
    for (int strip = 0; strip < strips; strip++) {
      MemorySegment upper = block.table(strip);
      MemorySegment target = block.inOut(strip);
      int depth = (int) (upper.byteSize() / ROW_BYTES);
      for (long row = 0; row < block.count(); row += Tile.ROWS) {
        Tile.multiplyAdd(lower, upper, target, row, depth);
      }
    }
  }
}
