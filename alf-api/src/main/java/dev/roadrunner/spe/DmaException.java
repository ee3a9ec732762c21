package dev.roadrunner.spe;

/** A command breaks a rule of size, alignment, tag or storage. It is thrown in every mode. */
public final class DmaException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** Makes the exception. */
  public DmaException(String message) {
    super(message);
  }
}
