package dev.roadrunner.executor.schedule;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** A volatile long with two cache lines to itself on each side, so that no neighbour slows it. */
final class PaddedLong {
  private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);
  private static final int AT = 16;

  private final long[] cells = new long[2 * AT + 1];

  long getVolatile() {
    return (long) CELL.getVolatile(cells, AT);
  }

  void setRelease(long value) {
    CELL.setRelease(cells, AT, value);
  }

  /** For a single writer. Leaves the line shared with its readers if there is no news. */
  void setIfChanged(long value) {
    if (getVolatile() != value) {
      setRelease(value);
    }
  }

  boolean compareAndSet(long expected, long value) {
    return CELL.compareAndSet(cells, AT, expected, value);
  }
}
