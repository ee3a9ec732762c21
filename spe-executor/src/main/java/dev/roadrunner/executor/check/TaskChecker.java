package dev.roadrunner.executor.check;

import dev.roadrunner.alf.Task;
import dev.roadrunner.executor.schedule.Submission;
import dev.roadrunner.executor.schedule.Watch;
import dev.roadrunner.executor.schedule.Watcher;
import org.jspecify.annotations.Nullable;

/** Watches every task of a pool in {@code CHECKED} mode. */
public final class TaskChecker implements Watcher {
  /** Starts checking a pool. */
  public TaskChecker() {}

  @Override
  public @Nullable Watch watch(Task task, Submission submission) {
    return null;
  }
}
