package dev.roadrunner.executor.pipeline;

import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.WorkBlock;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.executor.store.HeapBytes;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Something that a kernel writes, and an earlier copy of its bytes. */
public final class Saved {
  private final Function<WorkBlock, MemorySegment> source;
  private MemorySegment copy = MemorySegment.NULL;

  /** Follows one of a block's segments. */
  public Saved(Function<WorkBlock, MemorySegment> source) {
    this.source = source;
  }

  /** All that a call both reads and changes, scratch apart: what undoing the call must restore. */
  public static List<Saved> stateOf(Plan plan) {
    List<Saved> state = new ArrayList<>();
    for (Operand operand : plan.operands()) {
      if (operand.over() >= 0) {
        // It starts as the input whose bytes it shares.
        state.add(new Saved(block -> block.out(operand.index())));
      } else if (operand.role() == Operand.Role.IN_OUT) {
        state.add(new Saved(block -> block.inOut(operand.index())));
      }
    }
    if (plan.residents().context() != null) {
      state.add(new Saved(WorkBlock::context));
    }
    for (Reduction<?> reduction : plan.residents().reductions()) {
      state.add(new Saved(block -> block.partial(reduction)));
    }
    return state;
  }

  /** The segment as it is now. */
  public MemorySegment live(WorkBlock block) {
    return source.apply(block);
  }

  /** Takes the copy. */
  public void save(WorkBlock block) {
    MemorySegment live = live(block);
    if (copy.byteSize() < live.byteSize()) {
      copy = HeapBytes.allocate(live.byteSize());
    }
    copy.copyFrom(live);
  }

  /** The copy. */
  public MemorySegment saved(WorkBlock block) {
    return copy.asSlice(0, live(block).byteSize());
  }

  /** Whether the segment still equals the copy. */
  public boolean isUnchanged(WorkBlock block) {
    return live(block).mismatch(saved(block)) < 0;
  }

  /** Puts the copy back. */
  public void restore(WorkBlock block) {
    live(block).copyFrom(saved(block));
  }
}
