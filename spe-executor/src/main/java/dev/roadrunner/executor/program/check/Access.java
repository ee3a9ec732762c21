package dev.roadrunner.executor.program.check;

/** An operation's use of the bytes of a region from {@code from} up to {@code to}. */
public record Access(Operation operation, Use use, long from, long to) {
  /** What is done to the bytes. */
  public enum Use {
    READ(false, false),
    WRITE(true, false),
    ATOMIC_READ(false, true),
    ATOMIC_WRITE(true, true);

    private final boolean writes;
    private final boolean atomic;

    Use(boolean writes, boolean atomic) {
      this.writes = writes;
      this.atomic = atomic;
    }

    /** Whether it changes them. */
    public boolean writes() {
      return writes;
    }

    boolean isAtomic() {
      return atomic;
    }

    boolean conflictsWith(Use other) {
      return (writes || other.writes) && !(atomic && other.atomic);
    }

    /** Whether this conflicts with everything that the other does. */
    boolean isAsStrictAs(Use other) {
      return (writes || !other.writes) && (!atomic || other.atomic);
    }
  }
}
