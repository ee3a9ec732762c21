package dev.roadrunner.executor.schedule;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.Task;
import dev.roadrunner.executor.engine.Descriptor;
import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.concurrent.CompletableFuture;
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

  final Distribution distribution;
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

  /** The first block, mark or finish lets the job start. */
  private boolean started;

  private final AtomicInteger waitingFeeders = new AtomicInteger();

  Feed(Scheduler scheduler, int depth, Distribution distribution) {
    this.distribution = distribution;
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
    boolean first;
    lock.lock();
    try {
      if ((finished || ended || !ring.hasEasyRoom(block)) && !awaitRoom(block, nanos)) {
        return false;
      }
      for (int i = 0; i < task.watches.size(); i++) {
        task.watches.get(i).enqueuing(published, block);
      }
      published = ring.append(block);
      first = start();
    } finally {
      lock.unlock();
    }
    if (first) {
      task.release(null);
    }
    // Pairs with Scheduler.deal, which clears `listed` and then reads `published`.
    if (!task.listed) {
      scheduler.refill(task);
    }
    return true;
  }

  private boolean start() {
    boolean first = !started;
    started = true;
    return first;
  }

  /** Puts a barrier or a notify point behind the blocks so far. */
  public CompletableFuture<Void> mark(boolean isBarrier, Runnable callback) {
    Job task = job();
    CompletableFuture<Void> passed = TaskFuture.before(task);
    boolean first;
    boolean added;
    lock.lock();
    try {
      if (finished) {
        throw new IllegalStateException("the queue of " + task + " is finished");
      }
      if (published % distribution.bundle() != 0) {
        throw new IllegalStateException(
            "a barrier or notify point cannot cut a bundle of "
                + distribution.bundle()
                + " blocks");
      }
      if (isBarrier) {
        task.watches.forEach(Watch::barrier);
      }
      added = scheduler.mark(task, new SyncPoint(published, isBarrier, callback, passed));
      first = start();
    } finally {
      lock.unlock();
    }
    if (!added) {
      task.whenEnded(() -> fail(List.of(passed)));
    } else if (first) {
      task.release(null);
    }
    return passed;
  }

  private void fail(List<CompletableFuture<Void>> marks) {
    job()
        .pool
        .callbacks
        .execute(
            () ->
                marks.forEach(
                    mark -> mark.completeExceptionally(requireNonNull(job().exception()))));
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
        long oldest = scheduler.firstUnclaimed(task);
        ring.releaseBefore(oldest);
        if (ring.hasRoom(block)) {
          return true;
        }
        if (published - oldest < distribution.bundle()) {
          throw new IllegalStateException(
              "the lists of one bundle of " + task + " exceed 128 MB; use smaller bundles");
        }
        if (left <= 0) {
          return false;
        }
        Waits.refuseOwnCallback(task, "wait for room in its queue");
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
      if (started) {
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
    boolean first;
    lock.lock();
    try {
      if (finished) {
        return;
      }
      // First, as the task could otherwise end before its listeners have heard.
      job().finalized();
      finished = true;
      first = start();
      changed.signalAll();
    } finally {
      lock.unlock();
    }
    if (first) {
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
    // No mark is added or passed once the job is ending.
    SyncPoints marks = job().marks;
    if (marks != null && !marks.isEmpty()) {
      fail(marks.remaining().stream().map(SyncPoint::passed).toList());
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
