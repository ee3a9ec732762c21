package dev.roadrunner.alf;

/** How blocks reach a kernel. A correct kernel gives the same bits in every mode. */
public enum Mode {
  /**
   * The default. A buffer is a bounded view of main memory where a correct kernel cannot tell the
   * difference, and is staged otherwise. An {@code out} view is not cleared.
   */
  FAST,

  /** Every buffer is copied through the local store. An {@code out} buffer starts as zeros. */
  STAGED,

  /**
   * Stages every buffer, completes each transfer as late as the rules allow, and reports races and
   * other misuse. The system property {@code roadrunner.mode=checked} selects it for every pool.
   */
  CHECKED
}
