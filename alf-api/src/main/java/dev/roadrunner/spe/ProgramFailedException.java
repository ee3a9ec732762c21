package dev.roadrunner.spe;

import dev.roadrunner.alf.AlfException;

/** A program threw, and so failed its cell. The cause is what it threw. */
public final class ProgramFailedException extends AlfException {
  private static final long serialVersionUID = 1;

  /** Makes the exception. */
  public ProgramFailedException(String message, Throwable cause) {
    super(message, cause);
  }
}
