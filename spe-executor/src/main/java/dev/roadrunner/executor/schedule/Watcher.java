package dev.roadrunner.executor.schedule;

import dev.roadrunner.alf.Task;
import org.jspecify.annotations.Nullable;

/** Checks or measures a pool's tasks from the side. */
public interface Watcher {
  /**
   * Called on the submitting thread, before the task can start. To throw is to refuse it.
   *
   * @return null to leave the task alone, which then costs nothing more
   */
  @Nullable Watch watch(Task task, Submission submission);

  /** Called once, after the pool's tasks and threads have ended. */
  default void close() {}
}
