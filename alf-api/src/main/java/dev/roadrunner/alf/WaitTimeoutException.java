package dev.roadrunner.alf;

/** A timed wait ran out. The message says what the task is waiting for. The task goes on. */
public final class WaitTimeoutException extends AlfException {
  private static final long serialVersionUID = 1;

  /** Makes the exception. */
  public WaitTimeoutException(String message) {
    super(message);
  }
}
