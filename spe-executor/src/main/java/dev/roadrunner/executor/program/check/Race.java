package dev.roadrunner.executor.program.check;

/** Two conflicting accesses that nothing orders, in the order in which they were recorded. */
public record Race(Access earlier, Access later) {
  /** The first byte that they share. */
  public long from() {
    return Math.max(earlier.from(), later.from());
  }

  /** The end of the bytes that they share. */
  public long to() {
    return Math.min(earlier.to(), later.to());
  }

  /** The two operations, and the cure. */
  public String details() {
    String cure =
        earlier.use().isAtomic() || later.use().isAtomic()
            ? "While a lock line is in use, keep plain transfers off all of its 128 bytes."
            : earlier.operation().cure(later.operation());
    return earlier.operation().and(later.operation()) + "\n" + cure;
  }
}
