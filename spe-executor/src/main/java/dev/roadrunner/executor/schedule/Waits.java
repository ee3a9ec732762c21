package dev.roadrunner.executor.schedule;

import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.WaitInterruptedException;
import dev.roadrunner.alf.WaitTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;

/** How a thread waits for a job: help if it may, spin briefly, then park. */
final class Waits {
  private static final long SPIN_NANOS = Scheduler.CORES > 1 ? 50_000 : 0;

  private Waits() {}

  static void untimed(Job job) {
    Scheduler scheduler = job.pool.scheduler;
    refuseKernel(job);
    if (job.isOpen() && !job.hasEnded()) {
      throw new IllegalStateException(
          job + " cannot end before its queue is finished; call finish() first");
    }
    // Only a kernel known to be brief, so that the caller is unlikely to be caught in one that
    // blocks.
    if (job.isBrief() && !Thread.currentThread().isInterrupted()) {
      Lane lane = scheduler.nextForGuest(job, null, true);
      while (lane != null) {
        lane = scheduler.nextForGuest(job, lane, lane.drive(scheduler));
      }
    }
    if (!job.hasEnded()) {
      spinThenPark(job, Long.MAX_VALUE);
    }
  }

  static void timed(Job job, Duration timeout) {
    refuseKernel(job);
    if (!spinThenPark(job, TimeUnit.NANOSECONDS.convert(timeout))) {
      throw new WaitTimeoutException(
          "%s has not ended after %s: %s".formatted(job, timeout, obstacle(job)));
    }
  }

  /**
   * A callback that parks here gets a stand-in, as what it waits for may need a callback thread.
   */
  static boolean park(CountDownLatch latch, long nanos) throws InterruptedException {
    ForkJoinPool.managedBlock(
        new ForkJoinPool.ManagedBlocker() {
          @Override
          public boolean block() throws InterruptedException {
            boolean _ = latch.await(nanos, TimeUnit.NANOSECONDS);
            return true;
          }

          @Override
          public boolean isReleasable() {
            return latch.getCount() == 0;
          }
        });
    return latch.getCount() == 0;
  }

  static void refuseOwnCallback(Job job, String action) {
    if (Thread.currentThread().equals(job.inCallback)) {
      throw new IllegalStateException(
          "a callback of " + job + " cannot " + action + ": the task waits for that callback");
    }
  }

  static void refuseKernel(Job job) {
    refuseOwnCallback(job, "wait for it");
    job.pool.scheduler.refuseKernel("wait for a task of its own pool");
  }

  /** Returns whether the job has ended. */
  static boolean spinThenPark(Job job, long nanos) {
    long start = System.nanoTime();
    long spin = Thread.currentThread().isVirtual() ? 0 : Math.min(nanos, SPIN_NANOS);
    while (job.pool.scheduler.hasSpareCore() && System.nanoTime() - start < spin) {
      if (job.hasEnded()) {
        return true;
      }
      Thread.onSpinWait();
    }
    try {
      return job.block(nanos);
    } catch (InterruptedException e) {
      throw interrupted("for " + job);
    }
  }

  static WaitInterruptedException interrupted(String what) {
    Thread.currentThread().interrupt();
    return new WaitInterruptedException("interrupted while waiting " + what);
  }

  private static String obstacle(Job job) {
    List<Job> prerequisites = job.isHeld() ? job.pool.prerequisitesOf(job) : List.of();
    if (!prerequisites.isEmpty()) {
      return "it waits for " + Jobs.names(prerequisites);
    }
    Thread callback = job.inCallback;
    if (callback != null) {
      return "it waits for one of its callbacks, on the thread " + callback.getName();
    }
    Task.Progress progress = job.progress();
    String blocks = progress.done() + " of " + progress.total() + " blocks are done";
    if (job.isOpen()) {
      return blocks + ", and its queue is not finished";
    }
    if (job.isHeld()) {
      return "it waits for a prerequisite";
    }
    return job.state() == Task.State.WAITING ? "it waits for a free SPE" : blocks;
  }
}
