package dev.roadrunner.executor.schedule;

/**
 * How a queue's blocks are shared out.
 *
 * @param bundle so many consecutive blocks go to one instance, in order
 * @param instances their fixed number, or 0 for one on each SPE that joins
 * @param cyclic whether bundles are dealt round robin, and not to whichever instance is free
 */
public record Distribution(int bundle, int instances, boolean cyclic) {
  boolean isFree() {
    return bundle == 1 && instances == 0;
  }
}
