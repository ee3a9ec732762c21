package dev.roadrunner.executor.program.check;

import org.jspecify.annotations.Nullable;

/** Something that the checker must place in time: a queued command, or a party's own step. */
public final class Operation {
  private static final int NO_TAG = -1;

  private final String actor;
  private final String verb;
  private final Site site;
  private final int row;
  private final int tag;
  private final long number;
  private final boolean partial;
  private volatile long step = Long.MAX_VALUE;
  private volatile @Nullable Runnable settlement;

  /**
   * A command.
   *
   * @param partial whether this is the part of a list before a stall, which ends before the command
   */
  public Operation(
      String actor, String verb, Site site, int row, int tag, long number, boolean partial) {
    this.actor = actor;
    this.verb = verb;
    this.site = site;
    this.row = row;
    this.tag = tag;
    this.number = number;
    this.partial = partial;
  }

  /** A party's own step, which is over at once. */
  public static Operation step(String actor, String verb, Site site, int row, long step) {
    var operation = new Operation(actor, verb, site, row, NO_TAG, 0, false);
    operation.endsAt(step);
    return operation;
  }

  /** Notes the step at which the issuer learned that this is over, other than by its tag. */
  public void endsAt(long step) {
    this.step = step;
  }

  /** Whether this is certain to be over. */
  public boolean isOverAt(Clock clock) {
    Marks marks = clock.row(row);
    return (tag != NO_TAG && marks.covers(tag, number)) || marks.covers(Marks.STEPS, step);
  }

  /** Sets what finishes this operation's delayed effects, or null once there are none. */
  public void settleBy(@Nullable Runnable settlement) {
    this.settlement = settlement;
  }

  /** Finishes the delayed effects, for an access that is ordered after them. */
  public void settle() {
    Runnable pending = settlement;
    if (pending != null) {
      pending.run();
    }
  }

  boolean isSettled() {
    return settlement == null;
  }

  /** Whether no one can learn that this is over without learning it of an earlier operation. */
  boolean outlasts(Operation earlier) {
    return !partial && sharesTagWith(earlier) && number >= earlier.number;
  }

  void compact() {
    site.compact();
  }

  /** Both operations, in an order that does not depend on which thread came first. */
  public String and(Operation later) {
    return row <= later.row ? "" + this + later : "" + later + this;
  }

  /** What would order this and a later operation. */
  String cure(Operation later) {
    if (row != later.row) {
      return "Wait for the tag of the one, or fence a signal behind it, before telling the issuer"
          + " of the other.";
    }
    if (sharesTagWith(later)) {
      return number == later.number
          ? "The parts of one command must not overlap."
          : "A shared tag orders nothing: wait for it, or use a fence or barrier form.";
    }
    return "Wait for tag %d first, with mask 0x%x. A fence orders only its own tag."
        .formatted(tag, 1 << tag);
  }

  private boolean sharesTagWith(Operation other) {
    return tag != NO_TAG && tag == other.tag && row == other.row;
  }

  /** An entry of a report, starting on a new line. */
  @Override
  public String toString() {
    return "\n  " + actor + ": " + verb + (tag == NO_TAG ? "" : " with tag " + tag) + site;
  }
}
