package dev.roadrunner.executor.program.dma;

import dev.roadrunner.executor.program.check.Marks;

/**
 * Chooses when the commands that a queue has released take effect. The defaults suit a mover that
 * never has anything in flight.
 */
interface Mover {
  /** Starts a command's next leg, and says whether the command stalls after it. */
  boolean start(Command command);

  /** The number of queue slots taken by started commands, stalled lists apart. */
  default int inFlight() {
    return 0;
  }

  /** Frees a slot if one is in flight. The issuer does not learn which. */
  default void retireOne() {}

  /** The selected groups that a status query finds complete. */
  default int poll(int mask) {
    return mask;
  }

  /** Completes commands, as the issuer is about to be told that they are complete. */
  default void complete(Marks marks) {}

  /** Completes the leg at which a list has stalled, for the same reason. */
  default void completeLeg(Command list) {}

  /** Completes what the issuer has learned, through others, to be complete. */
  default void catchUp() {}

  /** Lets all that others could be waiting for take effect. */
  default void flush() {}

  /** Ends the issuer's use of the queue. */
  default void finish() {}
}
