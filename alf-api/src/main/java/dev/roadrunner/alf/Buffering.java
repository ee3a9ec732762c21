package dev.roadrunner.alf;

/** How many sets of block buffers a local store holds for a task. */
public enum Buffering {
  /** A block is loaded, computed and stored before the next begins. */
  SINGLE,
  /** The next block is read ahead. */
  DOUBLE,
  /** The next block is read ahead while the last is written behind. */
  TRIPLE
}
