package dev.roadrunner.executor.schedule;

import dev.roadrunner.alf.Task;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Winds a closed pool down: its tasks, then its threads. */
public final class Shutdown {
  /** How long cancelled kernels, and then threads, get to stop. */
  private static final long STOP_NANOS = TimeUnit.SECONDS.toNanos(2);

  /**
   * How it went.
   *
   * @param cancelled names the tasks that had to be cancelled, if there were any
   * @param troubles a line for each thing that would not stop
   */
  public record Report(long blocksNotRun, @Nullable String cancelled, List<String> troubles) {}

  private final Jobs jobs;
  private final List<Watcher> watchers;
  private final List<String> troubles = new ArrayList<>();
  private boolean interrupted;

  Shutdown(Jobs jobs, List<Watcher> watchers) {
    this.jobs = jobs;
    this.watchers = watchers;
  }

  /** Gives tasks, and then callbacks, this long to end. */
  public Report run(Duration timeout) {
    long nanos = TimeUnit.NANOSECONDS.convert(timeout);
    List<Job> unfinished = jobs.unfinished();
    unfinished.forEach(Job::abandonIfOpen);
    await(unfinished, nanos);
    List<Job> late = jobs.unfinished();
    late.forEach(Job::cancel);
    String why = interrupted ? "it was interrupted" : "its timeout of " + timeout + " had passed";
    if (!late.isEmpty()) {
      jobs.scheduler.interruptKernels();
      await(unfinished, STOP_NANOS);
      troubles.addAll(jobs.scheduler.describeStuckKernels());
    }
    // Workers first, as the last of them may still be handing over a callback.
    join(jobs.scheduler.shutDown(), STOP_NANOS);
    join(jobs.callbacks.shutDown(), interrupted ? STOP_NANOS : Math.max(nanos, STOP_NANOS));
    for (Watcher watcher : watchers) {
      try {
        watcher.close();
      } catch (RuntimeException e) {
        troubles.add(String.valueOf(e.getMessage()));
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    long notRun = 0;
    for (Job job : unfinished) {
      Task.Progress progress = job.progress();
      notRun =
          Math.min(notRun, Long.MAX_VALUE - (progress.total() - progress.done()))
              + progress.total()
              - progress.done();
    }
    return new Report(notRun, late.isEmpty() ? null : Jobs.names(late) + ", as " + why, troubles);
  }

  private void await(List<Job> awaited, long nanos) {
    long start = System.nanoTime();
    try {
      for (Job job : awaited) {
        job.block(nanos - (System.nanoTime() - start));
      }
    } catch (InterruptedException e) {
      interrupted = true;
    }
  }

  private void join(List<Thread> threads, long nanos) {
    for (Thread thread :
        Threads.join(threads, Duration.ofNanos(nanos), Duration.ofNanos(STOP_NANOS))) {
      troubles.add("the thread " + thread.getName() + " has not ended, and is left behind");
    }
    // Held back until the end, so that it does not disturb the closing of files.
    interrupted |= Thread.interrupted();
  }
}
