package dev.roadrunner.alf;

/**
 * A mistake that {@link Mode#CHECKED} found in the application. The call that submits the faulty
 * task or enqueues the faulty block throws it, if the mistake shows by then. Otherwise it is the
 * cause of the task's failure.
 */
public final class CheckException extends AlfException {
  private static final long serialVersionUID = 1;

  /** Makes an exception whose message is the report. */
  public CheckException(String report) {
    super(report);
  }
}
