package dev.roadrunner.spe;

/** An SPE's two 32-bit signal registers. */
public enum Signal {
  /** Signal notification 1. */
  ONE,

  /** Signal notification 2. */
  TWO;

  /** What a value does to one that has not been read. */
  public enum Mode {
    /** It replaces it, which suits one sender. */
    OVERWRITE,

    /** It is combined with it, which suits senders that have a bit each. */
    OR
  }
}
