package dev.roadrunner.executor.schedule;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.executor.engine.Engine;
import dev.roadrunner.executor.fusion.Fused;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Admits a pool's tasks, knows which are unfinished, and winds them down when the pool closes. */
public final class Jobs {
  private static final int MIN_SWEEP = 256;

  private static final int MAX_NAMED = 5;
  private static final int MAX_SEARCHED = 4096;

  private final List<Watcher> watchers;
  final Scheduler scheduler;
  final Callbacks callbacks = new Callbacks();

  /** Error handlers run one at a time. */
  final Object errorLock = new Object();

  /** For each class of kernel, whether its blocks were short when it last ran. */
  private final ClassValue<AtomicBoolean> brief =
      new ClassValue<>() {
        @Override
        protected AtomicBoolean computeValue(Class<?> type) {
          return new AtomicBoolean();
        }
      };

  /** Submitters sweep out ended jobs now and then, so that SPEs never take this lock. */
  private final Admitted admitted = new Admitted();

  private static final class Admitted {
    final List<Entry> entries = new ArrayList<>();
    int sweepAt = MIN_SWEEP;
    long count;
    boolean closed;

    void sweep() {
      entries.removeIf(entry -> entry.job == null);
      sweepAt = Math.max(MIN_SWEEP, 2 * entries.size());
    }
  }

  /** A job clears its entry as it ends, so that the list keeps no result alive. */
  static final class Entry {
    @Nullable Job job;
  }

  /** Starts a thread for each of the engine's lanes. */
  public Jobs(Engine engine, List<Watcher> watchers) {
    this.watchers = watchers;
    scheduler = new Scheduler(engine);
  }

  /** Refuses a task that no pool made. */
  public static Task requireKnown(Task task) {
    if (requireNonNull(task, "prerequisite") instanceof Job) {
      return task;
    }
    throw new IllegalArgumentException("a prerequisite must come from a pool, unlike " + task);
  }

  /** Runs a short action that cannot throw, once a task has ended. */
  public static void whenEnded(Task task, Runnable action) {
    ((Job) task).whenEnded(action);
  }

  /** The most kernels that run at once. */
  public int lanes() {
    return scheduler.engine.lanes();
  }

  /** Starts a partitioned task. */
  public Task submit(Submission task) {
    Job job = admit(task, null);
    job.finalized();
    job.release(null);
    return job;
  }

  /** Starts a task that waits for explicit blocks. */
  public Feed open(Submission task, int queueDepth, Distribution distribution) {
    Feed feed = new Feed(scheduler, queueDepth, distribution);
    admit(task, feed);
    return feed;
  }

  private Job admit(Submission task, @Nullable Feed feed) {
    Plan plan = task.plan();
    Job job = new Job(this, task, feed, brief.get(Fused.userClass(plan.kernel())));
    if (feed != null) {
      feed.attach(job);
    }
    synchronized (admitted) {
      if (admitted.closed) {
        throw new IllegalStateException("the pool is closed");
      }
      if (admitted.entries.size() >= admitted.sweepAt) {
        admitted.sweep();
      }
      job.serial = ++admitted.count;
      job.entry.job = job;
      admitted.entries.add(job.entry);
    }
    try {
      for (int i = 0; i < watchers.size(); i++) {
        job.addWatch(watchers.get(i).watch(job, task));
      }
    } catch (RuntimeException refusal) {
      job.cancel();
      throw refusal;
    }
    job.arm();
    for (int i = 0; i < task.prerequisites().size(); i++) {
      job.dependOn((Job) task.prerequisites().get(i));
    }
    Duration timeout = task.timeout();
    if (timeout != null) {
      Future<?> timer = callbacks.schedule(() -> job.stop(Failure.timedOut(job, timeout)), timeout);
      job.whenEnded(() -> timer.cancel(false));
    }
    return job;
  }

  List<Job> unfinished() {
    synchronized (admitted) {
      admitted.sweep();
      return admitted.entries.stream()
          .map(entry -> entry.job)
          .filter(job -> job != null && !job.hasEnded())
          .toList();
    }
  }

  /**
   * Those among the latest tasks: a job does not know its prerequisites, and polling must be cheap.
   */
  List<Job> prerequisitesOf(Job job) {
    synchronized (admitted) {
      return admitted.entries.reversed().stream()
          .limit(MAX_SEARCHED)
          .map(entry -> entry.job)
          .filter(other -> other != null && other.dependents().contains(job))
          .toList();
    }
  }

  /** Refuses an allocation that an unfinished task uses. */
  public void requireUnused(MemorySegment segment) {
    for (Job job : unfinished()) {
      if (job.uses(segment.scope())) {
        throw new IllegalStateException(
            "the segment is in use by " + job + "; await or cancel that task first");
      }
    }
  }

  /**
   * Refuses further tasks.
   *
   * @param onlyIfIdle throw instead if a task is unfinished
   * @return what winds the pool down; null if another call came first
   */
  public @Nullable Shutdown close(boolean onlyIfIdle) {
    scheduler.refuseKernel("close its own pool");
    synchronized (admitted) {
      if (admitted.closed) {
        return null;
      }
      if (onlyIfIdle && !unfinished().isEmpty()) {
        throw new IllegalStateException("the pool stays open for " + names(unfinished()));
      }
      admitted.closed = true;
    }
    return new Shutdown(this, watchers);
  }

  static String names(List<Job> jobs) {
    String more = jobs.size() > MAX_NAMED ? " and " + (jobs.size() - MAX_NAMED) + " more" : "";
    return jobs.stream().limit(MAX_NAMED).map(Job::toString).collect(Collectors.joining(", "))
        + more;
  }
}
