package dev.roadrunner.executor.reduce;

import dev.roadrunner.alf.Reduction;
import dev.roadrunner.executor.engine.Run;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Folds the partial results of a run's blocks into as few nodes of the merge tree as it can. */
public final class RunFold {
  private final int index;
  private final Reduction<?> reduction;
  private final MemorySegment partial;
  private final boolean orderFree;

  /** The nodes that wait for a sibling, oldest first, and beyond them spare ones. */
  private final List<Node> nodes = new ArrayList<>();

  private int count;

  /** Folds a task's reduction number {@code index}, which kernels add to in {@code partial}. */
  public RunFold(int index, Reduction<?> reduction, MemorySegment partial) {
    this.index = index;
    this.reduction = reduction;
    this.partial = partial;
    this.orderFree = reduction.isOrderFree();
  }

  /** The reduction. */
  public Reduction<?> reduction() {
    return reduction;
  }

  /** What kernels add to. */
  public MemorySegment partial() {
    return partial;
  }

  /** Starts a run. */
  public void begin() {
    count = 0;
    reset();
  }

  /** Takes a block's result. An order-free one just goes on accumulating. */
  public void endBlock(long block) {
    if (orderFree) {
      return;
    }
    if (count == nodes.size()) {
      nodes.add(new Node(reduction));
    }
    nodes.get(count++).set(block, 0, partial);
    while (count > 1 && nodes.get(count - 2).absorb(nodes.get(count - 1))) {
      count--;
    }
    reset();
  }

  /** Ends a run. */
  public void deliver(Run run) {
    if (orderFree) {
      run.deliver(index, run.first(), 0, partial);
    }
    for (int i = 0; i < count; i++) {
      Node node = nodes.get(i);
      run.deliver(index, node.first, node.level, node.value);
    }
  }

  private void reset() {
    partial.fill((byte) 0);
    reduction.identity(partial);
  }
}
