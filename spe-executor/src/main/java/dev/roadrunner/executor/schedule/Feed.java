package dev.roadrunner.executor.schedule;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.Task;
import dev.roadrunner.executor.engine.Descriptor;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The host's end of a task of explicit blocks: back pressure, late prerequisites and finishing. Its
 * lock orders feeders, and is taken before the scheduler's.
 */
public final class Feed {
  /** A wait without a limit. */
  public static final long FOREVER = Long.MAX_VALUE;

  private final Scheduler scheduler;
  private final BlockRing ring;
  private final int maxRun;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition changed = lock.newCondition();
  private @Nullable Job job;

  /** The write publishes the descriptors before it to lanes. */
  private volatile long published;

  /** Set after the last write of {@link #published}, so whoever sees it has the final count. */
  private volatile boolean finished;

  private boolean ended;
  private final AtomicInteger waitingFeeders = new AtomicInteger();

  Feed(Scheduler scheduler, int depth) {
    this.scheduler = scheduler;
    this.ring = new BlockRing(depth);
    // Slots come free a run at a time, so feeders can refill while most of the queue still waits.
    this.maxRun = Math.max(1, depth / 4);
  }

  void attach(Job job) {
    this.job = job;
  }

  private Job job() {
    return requireNonNull(job);
  }

  /** The task. */
  public Task task() {
    return job();
  }

  /** Hands a block over, or returns false if the queue stays full for that long. */
  public boolean enqueue(Descriptor block, long nanos) {
    Job task = job();
    long count;
    lock.lock();
    try {
      if ((finished || ended || !ring.hasEasyRoom(block)) && !awaitRoom(block, nanos)) {
        return false;
      }
      for (int i = 0; i < task.watches.size(); i++) {
        task.watches.get(i).enqueuing(published, block);
      }
      count = ring.append(block);
      published = count;
    } finally {
      lock.unlock();
    }
    if (count == 1) {
      task.release(null);
    }
    // Pairs with Scheduler.deal, which clears `listed` and then reads `published`.
    if (!task.listed) {
      scheduler.refill(task);
    }
    return true;
  }

  private boolean awaitRoom(Descriptor block, long nanos) {
    Job task = job();
    // Counted before looking, so that a lane that frees slots after the look will signal.
    waitingFeeders.incrementAndGet();
    try {
      for (long left = nanos; ; left = changed.awaitNanos(left)) {
        if (finished) {
          throw new IllegalStateException("the queue of " + task + " is finished");
        }
        if (ended) {
          throw requireNonNull(task.exception());
        }
        ring.releaseBefore(scheduler.firstUnclaimed(task));
        if (ring.hasRoom(block)) {
          return true;
        }
        if (left <= 0) {
          return false;
        }
        scheduler.refuseKernel("wait for room in a queue of its own pool");
      }
    } catch (InterruptedException e) {
      throw Waits.interrupted("for room in the queue of " + task);
    } finally {
      waitingFeeders.decrementAndGet();
    }
  }

  /** Adds a prerequisite before the first block. */
  public void after(Task prerequisite) {
    Job other = (Job) Jobs.requireKnown(prerequisite);
    lock.lock();
    try {
      if (published > 0 || finished) {
        throw new IllegalStateException(
            job() + " can gain a prerequisite only before its first block and before finish()");
      }
      DependencyCycles.link(job(), other);
      job().watches.forEach(watch -> watch.prerequisiteAdded(other));
    } finally {
      lock.unlock();
    }
  }

  /** Says that no more blocks will come. */
  public void finish() {
    lock.lock();
    try {
      if (finished) {
        return;
      }
      finished = true;
      changed.signalAll();
    } finally {
      lock.unlock();
    }
    if (published == 0) {
      job().release(null);
    }
    scheduler.refill(job());
  }

  /** Cancels the task unless it is finished. */
  public void abandon() {
    if (!finished) {
      job().stop(Failure.cancelled(job(), ", as its queue was closed before finish()"));
    }
  }

  long published() {
    return published;
  }

  boolean isFinished() {
    return finished;
  }

  int maxRun() {
    return maxRun;
  }

  BlockRing.Snapshot snapshot() {
    return ring.snapshot();
  }

  void taskEnded() {
    lock.lock();
    try {
      ended = true;
      ring.release();
      changed.signalAll();
    } finally {
      lock.unlock();
    }
  }

  void wakeFeeders() {
    // Orders the lane's freeing of slots before this read; a feeder counts itself, then looks.
    VarHandle.fullFence();
    if (waitingFeeders.get() > 0) {
      lock.lock();
      try {
        changed.signalAll();
      } finally {
        lock.unlock();
      }
    }
  }
}
