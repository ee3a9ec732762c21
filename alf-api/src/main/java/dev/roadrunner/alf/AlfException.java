package dev.roadrunner.alf;

import org.jspecify.annotations.Nullable;

/**
 * A failure of a pool, a task or a wait. Bad arguments throw the JDK's usual exceptions instead.
 */
public class AlfException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Makes an exception with no cause. */
  public AlfException(String message) {
    super(message);
  }

  /** Makes an exception with a cause. */
  public AlfException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
