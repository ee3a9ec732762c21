package dev.roadrunner.executor.schedule;

/**
 * The blocks of a run. Its carrier eats them from the front, without a lock, while thieves, who
 * hold the scheduler's lock, cut them from the back.
 */
final class Span {
  static final long MAX_BLOCKS = 1 << 30;

  /** The blocks claimed, in the high half, and dealt, in the low half, counted from the first. */
  private final PaddedLong bounds = new PaddedLong();

  private long first;

  void assign(long first, long end) {
    this.first = first;
    bounds.setRelease(end - first);
  }

  long first() {
    return first;
  }

  /** The first block that the carrier has not claimed. */
  long next() {
    return first + (bounds.getVolatile() >>> 32);
  }

  long end() {
    return first + (int) bounds.getVolatile();
  }

  /** Takes {@link #next}, unless the run is over. */
  boolean claim() {
    for (long seen = bounds.getVolatile(); seen >>> 32 < (int) seen; seen = bounds.getVolatile()) {
      if (bounds.compareAndSet(seen, seen + (1L << 32))) {
        return true;
      }
    }
    return false;
  }

  long stealable() {
    return stealable(bounds.getVolatile());
  }

  /** A run keeps its first block, or two thieves could pass it back and forth for ever. */
  private static long stealable(long bounds) {
    return Math.max(0, (int) bounds - Math.max(1, bounds >>> 32));
  }

  /** Hands the back half of the unclaimed blocks to a thief, unless the carrier was quicker. */
  boolean splitTo(Span thief) {
    long seen = bounds.getVolatile();
    long taken = (stealable(seen) + 1) / 2;
    if (taken == 0 || !bounds.compareAndSet(seen, seen - taken)) {
      return false;
    }
    long end = first + (int) seen;
    thief.assign(end - taken, end);
    return true;
  }
}
