package dev.roadrunner.executor.fusion;

import dev.roadrunner.alf.SpeKernel;

/** A kernel of the runtime's that stands for one of the user's. */
public interface Fused extends SpeKernel {
  /** The kernel that names the task. */
  SpeKernel principal();

  /** The class of the user's kernel behind any kernel. */
  static Class<?> userClass(SpeKernel kernel) {
    return kernel instanceof Fused fused ? userClass(fused.principal()) : kernel.getClass();
  }
}
