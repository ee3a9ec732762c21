package dev.roadrunner.executor.pipeline;

import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.alf.spi.RowCuts;
import dev.roadrunner.alf.spi.Tiling;
import dev.roadrunner.executor.engine.Instance;
import dev.roadrunner.executor.engine.Run;
import dev.roadrunner.executor.mfc.Mfc;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * A task on one SPE: while block k computes, k + 1 is being read and k - 1 written, each in a frame
 * of its own. A block whose buffers are all views has nothing to move, and skips the rotation.
 *
 * <p>Reading ahead is speculative. The next block is not claimed until its turn, so an idle SPE can
 * still steal it, and then its transfers are abandoned.
 */
final class Pipeline implements Instance {
  private final Spe spe;
  private final Plan plan;
  private final List<MemorySegment> regions;
  private final boolean views;
  private final ResidentArea residents;
  private final BlockShaper shaper;
  private final Frame firstFrame;

  Pipeline(Spe spe, Plan plan, List<MemorySegment> regions, ResidentArea residents, boolean views) {
    this.spe = spe;
    this.plan = plan;
    this.regions = regions;
    this.views = views;
    this.residents = residents;
    Tiling tiling = plan.tiling();
    RowCuts cuts = plan.extras().cuts();
    if (tiling == null) {
      shaper = new ListShaper();
    } else if (cuts == null) {
      shaper = new TileShaper(tiling);
    } else {
      shaper = new RaggedShaper(cuts, tiling, regions.get(plan.contextRegion() - 1));
    }
    this.firstFrame = newFrame(0);
  }

  @Override
  public void run(Run run) {
    Mfc mfc = spe.mfc();
    try {
      residents.enter(spe, run);
      stream(run, mfc);
      mfc.abandon(Frame.GET_TAGS);
      mfc.await(Frame.PUT_TAGS);
      residents.leave(run);
    } finally {
      mfc.abandon(-1);
    }
  }

  private void stream(Run run, Mfc mfc) {
    Frame frame = firstFrame;
    long block = run.first();
    boolean loaded = load(frame, block, run, mfc);
    while (loaded && run.claim(block)) {
      block++;
      if (frame.isStaged() && plan.depth() > 1) {
        Frame next = after(frame);
        loaded = load(next, block, run, mfc);
        compute(frame, mfc);
        frame = next;
      } else {
        compute(frame, mfc);
        loaded = load(frame, block, run, mfc);
      }
    }
  }

  private boolean load(Frame frame, long block, Run run, Mfc mfc) {
    if (!run.holds(block)) {
      return false;
    }
    frame.awaitStored(mfc);
    if (!shaper.shape(frame, block, run)) {
      return false;
    }
    frame.startLoading(block, run, mfc);
    return true;
  }

  private void compute(Frame frame, Mfc mfc) {
    frame.awaitLoaded(mfc);
    // A stretch inside one long ragged row has no row of its own.
    if (frame.count() > 0 || plan.tiling() == null) {
      frame.call();
    }
    frame.endBlock();
    frame.startStoring(mfc);
  }

  private Frame after(Frame frame) {
    Frame next = frame.next;
    if (next == null) {
      next = frame.slot() + 1 == plan.depth() ? firstFrame : newFrame(frame.slot() + 1);
      frame.next = next;
    }
    return next;
  }

  private Frame newFrame(int slot) {
    return Frame.of(slot, spe, plan, regions, residents, views);
  }
}
