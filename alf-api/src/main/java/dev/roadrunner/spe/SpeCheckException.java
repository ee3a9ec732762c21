package dev.roadrunner.spe;

import dev.roadrunner.alf.AlfException;
import org.jspecify.annotations.Nullable;

/** A bug in how a cell is used. The message names the SPEs, tags, bytes and source lines. */
public final class SpeCheckException extends AlfException {
  private static final long serialVersionUID = 1;

  /** The kinds of bug. */
  public enum Kind {
    /** Nothing orders two transfers or declared accesses to the same bytes, and one writes. */
    RACE,
    /** A program used the buffer of a get that it had not waited for. */
    EARLY_READ,
    /** A program changed the buffer or list of a command that it had not waited for. */
    EARLY_WRITE,
    /** A program returned, or the host closed the cell, with a transfer pending. */
    EARLY_EXIT,
    /** A mailbox word or signal can be overwritten before it is read. */
    LOST_MESSAGE,
    /** A conditional store failed and was never retried. */
    NO_RETRY,
    /** A wait can never end. */
    DEADLOCK
  }

  private final Kind kind;

  /** Makes the exception. The cause, if any, is the same finding on the thread that made it. */
  public SpeCheckException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  /** The kind of bug. */
  public Kind kind() {
    return kind;
  }
}
