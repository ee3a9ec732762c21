package dev.roadrunner.alf;

import java.io.Serializable;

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
}
