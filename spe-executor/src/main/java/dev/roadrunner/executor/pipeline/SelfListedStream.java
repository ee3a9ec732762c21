package dev.roadrunner.executor.pipeline;

import dev.roadrunner.alf.ListMaker;
import dev.roadrunner.alf.spi.Extras;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.executor.describe.CheckedLists;
import dev.roadrunner.executor.engine.Instance;
import dev.roadrunner.executor.engine.Run;
import dev.roadrunner.executor.mfc.Mfc;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A task on one SPE whose blocks build their own lists, for each iteration. Nothing is read ahead,
 * as the next lists may depend on this result.
 */
final class SelfListedStream extends CheckedLists<SelfListedStream> implements Instance {
  private final Spe spe;
  private final Extras.SpeLists makers;
  private final ResidentArea residents;
  private final ListShaper shaper = new ListShaper();
  private final Frame frame;
  private boolean listingOutputs;

  SelfListedStream(
      Spe spe,
      Plan plan,
      Extras.SpeLists makers,
      List<MemorySegment> regions,
      ResidentArea residents,
      boolean views) {
    super(plan, regions);
    this.spe = spe;
    this.makers = makers;
    this.residents = residents;
    this.frame = Frame.of(0, spe, plan, regions, residents, views);
  }

  @Override
  protected SelfListedStream self() {
    return this;
  }

  @Override
  protected @Nullable String objection(Operand.Role role) {
    return listingOutputs == (role == Operand.Role.OUT)
        ? null
        : "the first list maker lists in and inOut, and the second lists out";
  }

  @Override
  public void run(Run run) {
    Mfc mfc = spe.mfc();
    try {
      residents.enter(spe, run);
      for (long block = run.first(); shaper.shape(frame, block, run) && run.claim(block); block++) {
        frame.setBlock(block, run);
        boolean skipped = false;
        for (long i = 0; i < shaper.iterations() && !skipped && !run.isStopping(); i++) {
          frame.setIteration(i, shaper.iterations());
          skipped = !iterate(block, run, mfc);
        }
        frame.endBlock();
      }
      residents.leave(run);
    } finally {
      mfc.abandon(-1);
    }
  }

  /** Returns false if an error handler has skipped the block. */
  private boolean iterate(long block, Run run, Mfc mfc) {
    ListShaper.empty(frame);
    make(makers.inputs(), false);
    ListShaper.apply(descriptor(), frame, block);
    for (Buffer buffer : frame.buffers) {
      if (!buffer.operand.reads()) {
        buffer.setListed(buffer.operand.bufferBytes());
      }
    }
    if (frame.buffers.length > 0 && !frame.buffers[0].operand.reads()) {
      frame.setSpan(block, frame.buffers[0].bytes() / frame.buffers[0].operand.elementBytes());
    }
    frame.startLoading(block, run, mfc);
    frame.awaitLoaded(mfc);
    if (!frame.call()) {
      return false;
    }
    make(makers.outputs(), true);
    for (Buffer buffer : frame.buffers) {
      if (!buffer.operand.reads()) {
        buffer.setContiguous(0, 0);
      }
    }
    ListShaper.apply(descriptor(), frame, block);
    frame.startStoring(mfc);
    frame.awaitStored(mfc);
    return true;
  }

  private void make(ListMaker maker, boolean outputs) {
    clear();
    listingOutputs = outputs;
    try {
      maker.prepare(frame, this);
    } catch (RuntimeException | Error cause) {
      throw frame.blame(cause);
    }
  }
}
