package dev.roadrunner.alf;

import dev.roadrunner.alf.spi.Chain;
import java.io.Serializable;
import java.lang.foreign.MemoryLayout;

/**
 * The computation of a task, called once for each block, on several SPEs at once and in any order.
 *
 * <p>A kernel writes every byte of each {@link WorkBlock#out out} buffer, touches only what the
 * block gives it, and keeps none of that after it returns. It may submit tasks, but a wait for an
 * unfinished task of its own {@link Alf} is refused. It is {@code Serializable} so that it can
 * travel; nothing is serialized to run it in this JVM.
 */
@FunctionalInterface
public interface SpeKernel extends Serializable {
  /**
   * Computes one block.
   *
   * @throws Exception to fail the task and those that depend on it
   */
  void compute(WorkBlock block) throws Exception;

  /**
   * A chain that runs this kernel and then {@code next} on each block. What this one writes to
   * {@code out(0)} stays in the local store, and is {@code in(0)} of the next. It has the element
   * layout of this kernel's own {@code in(0)}. All else of the task is visible to every stage, and
   * the last stage's {@code out(0)} is the task's.
   */
  default SpeKernel then(SpeKernel next) {
    return Chain.of(this, 0, next);
  }

  /** As {@link #then(SpeKernel)}, with elements of another layout between the two. */
  default SpeKernel then(MemoryLayout between, SpeKernel next) {
    if (between.byteSize() == 0 || between.byteAlignment() > 64) {
      throw new IllegalArgumentException(
          "a chain's element must not be empty, or aligned to more than 64 bytes: " + between);
    }
    return Chain.of(this, between.byteSize(), next);
  }
}
