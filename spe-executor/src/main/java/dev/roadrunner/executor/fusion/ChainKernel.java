package dev.roadrunner.executor.fusion;

import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.WorkBlock;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.executor.store.StoreBudget;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Runs stages in turn on one block. Each one's {@code out(0)} is the next one's {@code in(0)}. */
record ChainKernel(
    List<SpeKernel> stages, List<Long> linkBytes, long scratchBytes, long bufferBytes)
    implements Fused {
  @Override
  public SpeKernel principal() {
    return stages.getFirst();
  }

  @Override
  public void compute(WorkBlock block) throws Exception {
    MemorySegment work = block.scratch();
    StageBlock stage = new StageBlock(block, work.asSlice(0, scratchBytes));
    for (int i = 0; i < linkBytes.size(); i++) {
      long at = StoreBudget.room(scratchBytes) + (i & 1) * bufferBytes;
      MemorySegment link = work.asSlice(at, block.count() * linkBytes.get(i));
      stage.writeTo(link);
      stages.get(i).compute(stage);
      stage.readFrom(link, Axes.ZERO);
    }
    stage.writeTo(null);
    stages.getLast().compute(stage);
  }
}
