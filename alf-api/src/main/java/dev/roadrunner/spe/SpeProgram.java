package dev.roadrunner.spe;

import java.io.Serializable;

/** The code of an SPE. Several SPEs may run one instance at once. Nothing is serialized locally. */
@FunctionalInterface
public interface SpeProgram extends Serializable {
  /**
   * Runs to the end, having waited for its transfers. Whatever it throws fails the cell.
   *
   * @param argument what the host gave to {@link SpeContext#start}
   */
  void run(Spu spu, long argument) throws Exception;
}
