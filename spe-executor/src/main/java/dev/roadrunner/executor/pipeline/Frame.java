package dev.roadrunner.executor.pipeline;

import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.executor.engine.Run;
import dev.roadrunner.executor.mfc.Mfc;
import dev.roadrunner.executor.store.LocalStore;
import dev.roadrunner.executor.store.StoreBudget;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One set of block buffers, and its transfers. Frame n gets with tag n and puts with tag n + 3. */
final class Frame extends KernelView {
  static final int GET_TAGS = (1 << StoreBudget.MAX_DEPTH) - 1;
  static final int PUT_TAGS = GET_TAGS << StoreBudget.MAX_DEPTH;

  final Buffer[] buffers;
  private final int slot;

  /** Pairs of an input and an output whose regions overlap; null if there are none. */
  private @Nullable List<Buffer[]> aliases;

  private boolean staged;

  /** The next frame of the rotation, once there is one. */
  @Nullable Frame next;

  static Frame of(
      int slot,
      Spe spe,
      Plan plan,
      List<MemorySegment> regions,
      ResidentArea residents,
      boolean views) {
    List<Operand> operands = plan.operands();
    Buffer[] buffers = new Buffer[operands.size()];
    long at = residents.end() + slot * StoreBudget.setBytes(operands);
    for (int i = 0; i < buffers.length; i++) {
      Operand operand = operands.get(i);
      long offset =
          operand.over() < 0
              ? LocalStore.alignUp(at, operand.alignment())
              : buffers[operand.over()].localOffset;
      buffers[i] =
          new Buffer(
              operand, regions.get(i), spe.store().memory(), offset, views && mayView(plan, i));
      at += StoreBudget.footprint(operand);
    }
    return new Frame(slot, spe.id(), plan, regions, buffers, residents);
  }

  /** Not buffers that share bytes, nor an output whose place is known only after the kernel. */
  private static boolean mayView(Plan plan, int number) {
    Operand operand = plan.operands().get(number);
    for (Operand other : plan.operands()) {
      if (other.over() == number) {
        return false;
      }
    }
    return operand.over() < 0 && (operand.reads() || plan.extras().lists() == null);
  }

  private Frame(
      int slot,
      int spe,
      Plan plan,
      List<MemorySegment> regions,
      Buffer[] buffers,
      ResidentArea residents) {
    super(spe, plan, residents);
    this.slot = slot;
    this.buffers = buffers;
    for (int output = 0; output < buffers.length; output++) {
      for (int input = 0; input < output; input++) {
        if (mayAlias(plan, regions, input, output)) {
          aliases = aliases == null ? new ArrayList<>() : aliases;
          aliases.add(new Buffer[] {buffers[input], buffers[output]});
        }
      }
    }
  }

  /** Whether these operands are an input and an output whose regions overlap. */
  static boolean mayAlias(Plan plan, List<MemorySegment> regions, int input, int output) {
    return !plan.writes(input)
        && plan.writes(output)
        && regions.get(input).asOverlappingSlice(regions.get(output)).isPresent();
  }

  @Override
  MemorySegment segment(int operand) {
    return buffers[operand].segment();
  }

  int slot() {
    return slot;
  }

  /** Whether any buffer of the current block goes through the local store. */
  boolean isStaged() {
    return staged;
  }

  void startLoading(long block, Run run, Mfc mfc) {
    setBlock(block, run);
    for (int i = 0; aliases != null && i < aliases.size(); i++) {
      aliases.get(i)[0].stageIfUnder(aliases.get(i)[1]);
    }
    boolean any = false;
    for (Buffer buffer : buffers) {
      any |= buffer.isStaged();
      buffer.get(mfc, slot);
    }
    staged = any;
  }

  void awaitLoaded(Mfc mfc) {
    if (staged) {
      mfc.await(1 << slot);
      for (Buffer buffer : buffers) {
        buffer.clearIfOutput();
      }
    }
  }

  void startStoring(Mfc mfc) {
    if (staged) {
      for (Buffer buffer : buffers) {
        buffer.put(mfc, slot + StoreBudget.MAX_DEPTH);
      }
    }
  }

  /** Frees the buffers and lists for another block. */
  void awaitStored(Mfc mfc) {
    if (staged) {
      mfc.await(1 << (slot + StoreBudget.MAX_DEPTH));
    }
  }
}
