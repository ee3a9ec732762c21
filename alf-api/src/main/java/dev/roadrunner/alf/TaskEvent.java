package dev.roadrunner.alf;

/** The moments in a task's life that {@link TaskOptions#onEvent} can react to. */
public enum TaskEvent {
  /** No more blocks will come. It runs inside {@code submit} or {@code finish}. */
  FINALIZED,

  /**
   * The prerequisites have succeeded. It runs on a callback thread, and no block starts until it
   * returns, so it may still write the inputs and the context.
   */
  READY,

  /** An instance is about to start. It runs on that SPE's thread, and must not wait for tasks. */
  INSTANCE_START,

  /** Once for each instance that started, on a callback thread, after the task has ended. */
  INSTANCE_END,

  /** The task has succeeded. It runs on a callback thread, perhaps after waiters have returned. */
  FINISHED,

  /** The task has failed or was cancelled. It runs as {@link #FINISHED} would. */
  DESTROYED
}
