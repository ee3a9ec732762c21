package dev.roadrunner.executor.schedule;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.executor.engine.Engine;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Admits a pool's tasks, knows which are unfinished, and winds them down when the pool closes. */
public final class Jobs {
  private static final int MIN_SWEEP = 256;

  /** How long cancelled kernels, and then threads, get to stop. */
  private static final long STOP_NANOS = TimeUnit.SECONDS.toNanos(2);

  private static final int MAX_NAMED = 5;

  final Scheduler scheduler;
  final Callbacks callbacks = new Callbacks();

  /** For each class of kernel, whether its blocks were short when it last ran. */
  private final ClassValue<AtomicBoolean> brief =
      new ClassValue<>() {
        @Override
        protected AtomicBoolean computeValue(Class<?> type) {
          return new AtomicBoolean();
        }
      };

  /** Submitters sweep out ended jobs now and then, so that SPEs never touch this list. */
  private final Admitted admitted = new Admitted();

  private static final class Admitted {
    final List<Job> jobs = new ArrayList<>();
    int sweepAt = MIN_SWEEP;
    long count;
    boolean closed;
  }

  /** Starts a thread for each of the engine's lanes. */
  public Jobs(Engine engine) {
    scheduler = new Scheduler(engine);
  }

  /** Refuses a task that no pool made. */
  public static Task requireKnown(Task task) {
    if (requireNonNull(task, "prerequisite") instanceof Job) {
      return task;
    }
    throw new IllegalArgumentException("a prerequisite must come from a pool, unlike " + task);
  }

  /** Starts a partitioned task. */
  public Task submit(Submission task) {
    Job job = admit(task, null);
    job.release(null);
    return job;
  }

  /** Starts a task that waits for explicit blocks, none longer than {@code maxWords}. */
  public Feed open(Submission task, int queueDepth, int maxWords) {
    Feed feed = new Feed(scheduler, queueDepth, maxWords);
    admit(task, feed);
    return feed;
  }

  private Job admit(Submission task, @Nullable Feed feed) {
    Plan plan = task.plan();
    Job job = new Job(this, plan, task.regions(), feed, brief.get(plan.kernel().getClass()));
    if (feed != null) {
      feed.attach(job);
    }
    synchronized (admitted) {
      if (admitted.closed) {
        throw new IllegalStateException("the pool is closed");
      }
      if (admitted.jobs.size() >= admitted.sweepAt) {
        admitted.jobs.removeIf(Job::isDone);
        admitted.sweepAt = Math.max(MIN_SWEEP, 2 * admitted.jobs.size());
      }
      job.serial = ++admitted.count;
      admitted.jobs.add(job);
    }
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
      return admitted.jobs.stream().filter(job -> !job.isDone()).toList();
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
   * Ends all tasks and threads.
   *
   * @param troubles gains a line for each thing that had to be cut short
   * @return false if another call came first
   */
  public boolean close(Duration timeout, List<String> troubles) {
    scheduler.refuseKernel("close its own pool");
    synchronized (admitted) {
      if (admitted.closed) {
        return false;
      }
      admitted.closed = true;
    }
    for (Job job : unfinished()) {
      job.abandonIfOpen();
    }
    boolean interrupted = awaitAll(TimeUnit.NANOSECONDS.convert(timeout));
    List<Job> late = unfinished();
    if (!late.isEmpty()) {
      troubles.add(
          "close cancelled %s, as %s; await tasks before closing, or raise closeTimeout"
              .formatted(
                  names(late),
                  interrupted ? "it was interrupted" : "they did not end within " + timeout));
      late.forEach(Job::cancel);
      scheduler.interruptKernels();
      interrupted |= awaitAll(STOP_NANOS);
      troubles.addAll(scheduler.describeStuckKernels());
    }
    List<Thread> threads = new ArrayList<>(scheduler.shutDown());
    threads.addAll(callbacks.shutDown());
    interrupted |= join(threads, troubles);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return true;
  }

  static String names(List<Job> jobs) {
    String more = jobs.size() > MAX_NAMED ? " and " + (jobs.size() - MAX_NAMED) + " more" : "";
    return jobs.stream().limit(MAX_NAMED).map(Job::toString).collect(Collectors.joining(", "))
        + more;
  }

  /** Returns whether it was interrupted. */
  private boolean awaitAll(long nanos) {
    long start = System.nanoTime();
    try {
      for (Job job : unfinished()) {
        job.block(nanos - (System.nanoTime() - start));
      }
      return false;
    } catch (InterruptedException e) {
      return true;
    }
  }

  /** Returns whether it was interrupted, which does not cut this short wait. */
  private static boolean join(List<Thread> threads, List<String> troubles) {
    long deadline = System.nanoTime() + STOP_NANOS;
    boolean interrupted = false;
    for (Thread thread : threads) {
      while (thread.isAlive() && deadline - System.nanoTime() > 0) {
        try {
          thread.join(Duration.ofNanos(deadline - System.nanoTime()));
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
      if (thread.isAlive()) {
        troubles.add("the thread " + thread.getName() + " is still in a callback");
      }
    }
    return interrupted;
  }
}
