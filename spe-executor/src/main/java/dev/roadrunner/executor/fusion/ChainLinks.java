package dev.roadrunner.executor.fusion;

import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Chain;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.executor.store.StoreBudget;
import dev.roadrunner.executor.tiling.WorkArea;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The buffers between a chain's stages. Two serve all links, in turn. */
public record ChainLinks(List<SpeKernel> stages, List<Long> linkBytes) implements WorkArea {
  /** Gives each link its element size. */
  public static ChainLinks of(Chain chain, List<Operand> operands) {
    long previous = operands.isEmpty() ? 0 : operands.getFirst().elementBytes();
    List<Long> sizes = new ArrayList<>();
    for (long declared : chain.linkBytes()) {
      previous = declared > 0 ? declared : previous;
      if (previous == 0) {
        throw new IllegalArgumentException(
            "the task has no array to take a chain's layout from; give it with then(layout, next)");
      }
      sizes.add(previous);
    }
    return new ChainLinks(chain.stages(), List.copyOf(sizes));
  }

  @Override
  public long bytes(Axes tile) {
    return Math.min(2, linkBytes.size()) * bufferBytes(tile);
  }

  @Override
  public long lastLinkBytes() {
    return linkBytes.getLast();
  }

  /**
   * The kernel for blocks of up to this tile, in a task that has {@code scratchBytes} of its own.
   */
  public SpeKernel kernel(Axes tile, long scratchBytes) {
    return new ChainKernel(stages, linkBytes, scratchBytes, bufferBytes(tile));
  }

  private long bufferBytes(Axes tile) {
    return StoreBudget.room(StoreBudget.bytes(tile, Collections.max(linkBytes)));
  }
}
