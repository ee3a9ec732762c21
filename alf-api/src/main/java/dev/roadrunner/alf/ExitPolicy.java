package dev.roadrunner.alf;

/** What {@link Alf#exit} does about unfinished tasks. */
public enum ExitPolicy {
  /** Cancels them at once. */
  FORCE,
  /** Lets them run until the timeout, and then cancels them. */
  WAIT,
  /** Refuses to close, and leaves them running. */
  TRY
}
