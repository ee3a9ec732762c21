package dev.roadrunner.executor.schedule;

/**
 * The blocks of a run. Its carrier eats them from the front, without a lock, while thieves, who
 * hold the scheduler's lock, cut them from the back.
 *
 * <p>The carrier reserves blocks with a compare-and-set. That waits for all its pending stores, and
 * so stalls a kernel that streams to memory; well into a long run of short blocks, it therefore
 * reserves a few microseconds' worth at once.
 */
final class Span {
  static final long MAX_BLOCKS = 1 << 30;

  private static final long BATCH_NANOS = 40_000;
  private static final long MAX_BATCH = 32;

  /** So many blocks at each end of a run are reserved singly. */
  private static final long MARGIN = 16;

  /** The blocks reserved, in the high half, and dealt, in the low half, counted from the first. */
  private final PaddedLong bounds = new PaddedLong();

  /** The blocks claimed. Only the carrier writes it. */
  private final PaddedLong claimed = new PaddedLong();

  private long first;
  private long batch;
  private long batchStartNanos;

  void assign(long first, long end) {
    this.first = first;
    batch = 0;
    claimed.setRelease(0);
    bounds.setRelease(end - first);
  }

  long first() {
    return first;
  }

  /** The first block that the carrier has not claimed. */
  long next() {
    return first + claimed.getVolatile();
  }

  long end() {
    return first + (int) bounds.getVolatile();
  }

  /** Takes {@link #next}, unless the run is over. */
  boolean claim(long block, boolean mayBatch) {
    long index = block - first;
    for (long seen = bounds.getVolatile(); index >= seen >>> 32; seen = bounds.getVolatile()) {
      long left = (int) seen - index;
      if (left <= 0) {
        return false;
      }
      long count = mayBatch && Math.min(index, left) > MARGIN ? nextBatch(left) : 1;
      if (bounds.compareAndSet(seen, seen + (count << 32))) {
        break;
      }
    }
    // Released after the block's descriptor was copied: a feeder that sees it may reuse the slot.
    claimed.setRelease(index + 1);
    return true;
  }

  private long nextBatch(long left) {
    long now = System.nanoTime();
    long affordable = batch * BATCH_NANOS / Math.max(1, now - batchStartNanos);
    batch = Math.clamp(Math.min(affordable, 2 * batch), 1, Math.min(MAX_BATCH, left / MARGIN));
    batchStartNanos = now;
    return batch;
  }

  long stealable() {
    return stealable(bounds.getVolatile());
  }

  /** A run keeps its first block, or two thieves could pass it back and forth for ever. */
  private static long stealable(long bounds) {
    return Math.max(0, (int) bounds - Math.max(1, bounds >>> 32));
  }

  /** Hands the back half of the unreserved blocks to a thief, unless the carrier was quicker. */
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
