package dev.roadrunner.alf;

/** A task's buffers do not fit the local store. The message lists each, and what to change. */
public final class LocalStoreOverflowException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** Makes the exception. */
  public LocalStoreOverflowException(String message) {
    super(message);
  }
}
