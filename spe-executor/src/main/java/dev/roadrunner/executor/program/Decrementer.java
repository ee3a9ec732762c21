package dev.roadrunner.executor.program;

import dev.roadrunner.spe.Spu;

/** A 32-bit counter that falls with the system's monotonic clock. */
final class Decrementer {
  private static final double TICKS_PER_NANO = Spu.TICKS_PER_SECOND / 1e9;
  private static final long PERIOD = 1L << Integer.SIZE;

  private long writtenAt;
  private int written;

  /** The ticks after the write at which the counter next passes below zero. */
  private long due;

  Decrementer() {
    write(0);
  }

  void write(int value) {
    writtenAt = System.nanoTime();
    written = value;
    due = Integer.toUnsignedLong(value) + 1;
  }

  int read() {
    return written - (int) ticks();
  }

  boolean hasExpired() {
    return ticks() >= due;
  }

  long nanosToExpiry() {
    return Math.max(0, (long) Math.ceil((due - ticks()) / TICKS_PER_NANO));
  }

  void acknowledge() {
    due += ((ticks() - due) / PERIOD + 1) * PERIOD;
  }

  private long ticks() {
    return (long) ((System.nanoTime() - writtenAt) * TICKS_PER_NANO);
  }
}
