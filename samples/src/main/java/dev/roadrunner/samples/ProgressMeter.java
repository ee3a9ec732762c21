package dev.roadrunner.samples;

import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.WaitTimeoutException;
import java.io.PrintWriter;
import java.time.Duration;

/** Prints how far a run has come, at most once a second. Short runs print nothing. */
public final class ProgressMeter {
  private static final Duration INTERVAL = Duration.ofSeconds(1);

  private final PrintWriter writer;
  private long shownNanos = System.nanoTime();

  ProgressMeter(PrintWriter writer) {
    this.writer = writer;
  }

  /** Reports the share of the work that is done, from 0 to 1. */
  public void update(double fraction) {
    long now = System.nanoTime();
    if (now - shownNanos >= INTERVAL.toNanos()) {
      shownNanos = now;
      writer.println(Math.round(100 * fraction) + "% done");
      writer.flush();
    }
  }

  /** Waits for a task, and reports its progress meanwhile. */
  public Task follow(Task task) {
    while (true) {
      try {
        task.await(INTERVAL);
        return task;
      } catch (WaitTimeoutException stillRunning) {
        update(task.progress().fraction());
      }
    }
  }
}
