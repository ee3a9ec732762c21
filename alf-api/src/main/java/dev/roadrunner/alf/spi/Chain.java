package dev.roadrunner.alf.spi;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.WorkBlock;
import java.util.List;
import java.util.stream.Stream;

/**
 * Kernels joined by {@link SpeKernel#then}. A runtime replaces it with one that has room for the
 * links.
 *
 * @param linkBytes the size of an element between each stage and the next; 0 for that of the
 *     stage's own first input
 */
public record Chain(List<SpeKernel> stages, List<Long> linkBytes) implements SpeKernel {
  /** Joins two kernels, either of which may be a chain. */
  public static Chain of(SpeKernel first, long linkBytes, SpeKernel second) {
    Chain head = of(first);
    Chain tail = of(requireNonNull(second, "next"));
    return new Chain(
        Stream.of(head.stages, tail.stages).flatMap(List::stream).toList(),
        Stream.of(head.linkBytes, List.of(linkBytes), tail.linkBytes)
            .flatMap(List::stream)
            .toList());
  }

  private static Chain of(SpeKernel kernel) {
    return kernel instanceof Chain chain ? chain : new Chain(List.of(kernel), List.of());
  }

  @Override
  public void compute(WorkBlock block) {
    throw new IllegalStateException(
        "a chain must be a task's kernel; another kernel cannot call it");
  }
}
