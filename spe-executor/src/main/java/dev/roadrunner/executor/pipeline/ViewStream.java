package dev.roadrunner.executor.pipeline;

import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.alf.spi.Tiling;
import dev.roadrunner.executor.engine.Instance;
import dev.roadrunner.executor.engine.Run;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * A task on one SPE that has nothing to move: its data is dense arrays that the kernel may see in
 * place, or it has none. A block is then just two numbers, which is what makes small tasks cheap.
 */
final class ViewStream extends KernelView implements Instance {
  private static final MemorySegment[] NO_ARRAYS = {};
  private static final long[] NO_SIZES = {};

  private final Spe spe;

  private final Tiling tiling;
  private final MemorySegment[] arrays;
  private final long[] elementBytes;

  ViewStream(Spe spe, Plan plan, Tiling tiling, List<MemorySegment> regions, ResidentArea area) {
    super(spe.id(), plan, area);
    this.spe = spe;

    this.tiling = tiling;
    int count = plan.operands().size();
    arrays = count == 0 ? NO_ARRAYS : new MemorySegment[count];
    elementBytes = count == 0 ? NO_SIZES : new long[count];
    for (int i = 0; i < count; i++) {
      Operand operand = plan.operands().get(i);
      MemorySegment array = operand.writes() ? regions.get(i) : regions.get(i).asReadOnly();
      arrays[i] = operand.origin() == 0 ? array : array.asSlice(operand.origin());
      elementBytes[i] = operand.elementBytes();
    }
  }

  /** Whether every block of every operand would be a view. */
  static boolean suits(Plan plan, Tiling tiling, List<MemorySegment> regions, boolean views) {
    List<Operand> operands = plan.operands();
    for (int i = 0; i < operands.size(); i++) {
      Operand operand = operands.get(i);
      if (!views
          || !Buffer.isAligned(operand, regions.get(i))
          || !operand.ghost().isEmpty()
          || operand.strides().column() != operand.elementBytes()) {
        return false;
      }
      for (int input = 0; input < i; input++) {
        if (Frame.mayAlias(plan, regions, input, i)) {
          return false;
        }
      }
    }
    return tiling.isLinear() && plan.extras().cuts() == null;
  }

  @Override
  public void run(Run run) {

    long length = tiling.shape().column();
    long tile = tiling.tile().column();
    residents.enter(spe, run);
    for (long block = run.first(); run.claim(block); block++) {
      setBlock(block, run);
      setSpan(block * tile, Math.min(tile, length - block * tile));
      call();
      endBlock();
    }
    residents.leave(run);
  }

  @Override
  MemorySegment segment(int operand) {
    // The compiler removes this slice where it inlines it into the kernel.
    long size = elementBytes[operand];
    return arrays[operand].asSlice(first() * size, columns() * size);
  }
}
