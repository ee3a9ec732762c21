package dev.roadrunner.alf;

/** A wait was interrupted. The thread's interrupt status stays set, and the task goes on. */
public final class WaitInterruptedException extends AlfException {
  private static final long serialVersionUID = 1;

  /** Makes the exception. */
  public WaitInterruptedException(String message) {
    super(message);
  }
}
