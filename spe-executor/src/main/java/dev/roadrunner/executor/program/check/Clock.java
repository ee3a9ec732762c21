package dev.roadrunner.executor.program.check;

import java.util.Arrays;

/**
 * All that is certain to be over at some point of a run: a vector clock with a row of {@link Marks}
 * for the host and for each queue. Immutable.
 *
 * <p>A party's clock grows only by the rules: a tag wait adds the groups that it reports, and a
 * message adds its sender's clock. When data happened to move plays no part, which is why a race is
 * found on every run.
 */
public final class Clock {
  /** Nothing is known. Outside {@code CHECKED}, every clock stays like this. */
  public static final Clock ZERO = new Clock(new Marks[0]);

  private final Marks[] rows;

  private Clock(Marks[] rows) {
    this.rows = rows;
  }

  Marks row(int row) {
    return row < rows.length ? rows[row] : Marks.NONE;
  }

  /** This clock, having also seen a queue come this far. */
  public Clock with(int row, Marks marks) {
    Marks[] grown = copy(row + 1);
    grown[row] = grown[row].join(marks);
    return new Clock(grown);
  }

  /** This clock, having also seen a step of a party. */
  public Clock withStep(int row, long step) {
    return with(row, row(row).raise(Marks.STEPS, step));
  }

  /** All that either clock knows. */
  public Clock join(Clock other) {
    if (other.rows.length == 0) {
      return this;
    }
    Marks[] joined = copy(other.rows.length);
    for (int row = 0; row < other.rows.length; row++) {
      joined[row] = joined[row].join(other.rows[row]);
    }
    return new Clock(joined);
  }

  private Marks[] copy(int atLeast) {
    Marks[] copy = new Marks[Math.max(rows.length, atLeast)];
    System.arraycopy(rows, 0, copy, 0, rows.length);
    Arrays.fill(copy, rows.length, copy.length, Marks.NONE);
    return copy;
  }
}
