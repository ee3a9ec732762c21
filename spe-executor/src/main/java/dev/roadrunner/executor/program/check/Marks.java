package dev.roadrunner.executor.program.check;

/**
 * How far one queue has come: for each tag, the number of the last command up to which all with
 * that tag are complete. One more lane counts the steps of the queue's owner. Immutable.
 */
public final class Marks {
  /** The number of tags. */
  public static final int TAGS = 32;

  /** Nothing is complete. */
  public static final Marks NONE = new Marks(new long[TAGS + 1]);

  static final int STEPS = TAGS;

  private final long[] lanes;

  private Marks(long[] lanes) {
    this.lanes = lanes;
  }

  /** Whether the command of this tag and number is complete. */
  public boolean covers(int lane, long number) {
    return lanes[lane] >= number;
  }

  /** These marks, with one of them moved up to {@code number}. */
  public Marks raise(int lane, long number) {
    long[] raised = lanes.clone();
    raised[lane] = Math.max(raised[lane], number);
    return new Marks(raised);
  }

  /** The higher mark of each lane. */
  public Marks join(Marks other) {
    if (includes(other)) {
      return this;
    }
    if (other.includes(this)) {
      return other;
    }
    long[] joined = new long[lanes.length];
    for (int lane = 0; lane < joined.length; lane++) {
      joined[lane] = Math.max(lanes[lane], other.lanes[lane]);
    }
    return new Marks(joined);
  }

  @SuppressWarnings("ReferenceEquality") // A shortcut: marks are shared far more than changed.
  private boolean includes(Marks other) {
    if (other == this || other == NONE) {
      return true;
    }
    for (int lane = 0; lane < lanes.length; lane++) {
      if (lanes[lane] < other.lanes[lane]) {
        return false;
      }
    }
    return true;
  }
}
