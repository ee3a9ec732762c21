package dev.roadrunner.executor.observe;

import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.spi.Settings;
import dev.roadrunner.executor.schedule.Submission;
import dev.roadrunner.executor.schedule.Watch;
import dev.roadrunner.executor.schedule.Watcher;
import org.jspecify.annotations.Nullable;

/** Watches the tasks that somebody wants to see. */
public final class Observer implements Watcher {
  /** Starts observing a pool. */
  public Observer(Settings settings) {}

  @Override
  public @Nullable Watch watch(Task task, Submission submission) {
    return null;
  }
}
