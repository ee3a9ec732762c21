package dev.roadrunner.executor.fusion;

import static dev.roadrunner.executor.tiling.EdgeSpans.beyond;
import static dev.roadrunner.executor.tiling.EdgeSpans.source;
import static dev.roadrunner.executor.tiling.EdgeSpans.spanEnd;

import dev.roadrunner.alf.Edge;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.WorkBlock;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Tiling;
import dev.roadrunner.executor.store.StoreBudget;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes several steps of a stencil on one tile. Its input has a ghost zone for all of them, and
 * each step computes a box that is one zone smaller, so that its output is just the next step's
 * input.
 *
 * <p>Where that box leaves the grid, the user's kernel still sees only cells of the grid, under
 * their true coordinates, and the edge rule is applied again after each step.
 *
 * @param rule null for a constant edge
 * @param scratchBytes the scratch that the inner kernel gets
 */
record StepKernel(
    SpeKernel principal,
    Tiling tiling,
    StepLayout layout,
    Edge.@Nullable Rule rule,
    long scratchBytes,
    int steps)
    implements Fused {
  @Override
  public void compute(WorkBlock block) throws Exception {
    if (steps == 0) {
      block.out(0).copyFrom(block.in(0));
      return;
    }
    StageBlock stage = new StageBlock(block, block.scratch().asSlice(0, scratchBytes));
    Axes origin = stage.origin();
    Axes extents = stage.extents();
    Patch from = patch(block.in(0), origin, extents, steps);
    for (int left = steps - 1; left >= 0; left--) {
      MemorySegment memory = left == 0 ? block.out(0) : work(block, (left & 1) * patchBytes());
      Patch to = patch(memory, origin, extents, left);
      if (isInside(to.origin(), to.extents())) {
        call(stage, from, to, to.origin());
      } else {
        stepAtEdge(block, stage, from, to);
      }
      from = to;
    }
  }

  private void stepAtEdge(WorkBlock block, StageBlock stage, Patch from, Patch to)
      throws Exception {
    MemorySegment bandIn = work(block, 2 * patchBytes());
    MemorySegment bandOut = bandIn.asSlice(layout.bandInBytes(tiling.tile()));
    for (Box box : split(to, layout.band(tiling.tile()))) {
      if (rule == Edge.Rule.PERIODIC || isInside(box.origin(), box.extents())) {
        Patch in = patch(bandIn, box.origin(), box.extents(), 1);
        Patch out = patch(bandOut, box.origin(), box.extents(), 0);
        in.fill(in.origin(), in.extents(), from, in.origin(), Axes.ONE);
        call(stage, in, out, sourceOf(box.origin()));
        to.fill(box.origin(), box.extents(), out, box.origin(), Axes.ONE);
      }
    }
    if (rule == Edge.Rule.PERIODIC) {
      return;
    }
    for (Box box : split(to, to.extents())) {
      Axes at = box.origin();
      if (isInside(at, box.extents())) {
        continue;
      }
      if (rule == null) {
        to.fill(at, box.extents(), from, at, Axes.ONE);
      } else {
        to.fill(
            at,
            box.extents(),
            to,
            sourceOf(at),
            new Axes(moves(at, 0), moves(at, 1), moves(at, 2)));
      }
    }
  }

  private void call(StageBlock stage, Patch in, Patch out, Axes origin) throws Exception {
    stage.readFrom(in.memory(), layout.ghost());
    stage.writeTo(out.memory());
    stage.moveTo(tiling.shape(), origin, out.extents());
    principal.compute(stage);
  }

  private record Box(Axes origin, Axes extents) {}

  /** Cuts a patch where the edge rule changes, and into boxes of at most these extents. */
  private List<Box> split(Patch patch, Axes most) {
    List<Box> boxes = List.of(new Box(patch.origin(), patch.extents()));
    for (int axis = 0; axis < 3; axis++) {
      List<Box> cut = new ArrayList<>();
      long limit = patch.origin().get(axis) + patch.extents().get(axis);
      for (long at = patch.origin().get(axis), end; at < limit; at = end) {
        end =
            Math.min(
                spanEnd(rule, at, tiling.shape().get(axis)), Math.min(limit, at + most.get(axis)));
        for (Box box : boxes) {
          cut.add(new Box(box.origin().with(axis, at), box.extents().with(axis, end - at)));
        }
      }
      boxes = cut;
    }
    return boxes;
  }

  private boolean isInside(Axes origin, Axes extents) {
    for (int axis = 0; axis < 3; axis++) {
      if (origin.get(axis) < 0 || origin.get(axis) + extents.get(axis) > tiling.shape().get(axis)) {
        return false;
      }
    }
    return true;
  }

  private Axes sourceOf(Axes cell) {
    Axes shape = tiling.shape();
    return new Axes(
        source(rule, cell.plane(), shape.plane()),
        source(rule, cell.row(), shape.row()),
        source(rule, cell.column(), shape.column()));
  }

  private long moves(Axes cell, int axis) {
    return beyond(cell.get(axis), tiling.shape().get(axis)) ? 0 : 1;
  }

  private Patch patch(MemorySegment memory, Axes origin, Axes extents, int zones) {
    return Patch.around(
        memory, layout.cellBytes(), origin, extents, Axes.ZERO.plus(layout.ghost(), zones));
  }

  private long patchBytes() {
    return layout.patchBytes(tiling.tile());
  }

  private MemorySegment work(WorkBlock block, long offset) {
    return block.scratch().asSlice(StoreBudget.room(scratchBytes) + offset);
  }
}
