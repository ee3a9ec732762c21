package dev.roadrunner.executor.schedule;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.Task;
import dev.roadrunner.executor.engine.Engine;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Deals the blocks of ready jobs to an engine's lanes.
 *
 * <p>A lane is a resource and a thread is its carrier: a worker, or a guest, which is a caller of
 * {@code await} that helps with its own job. So no more kernels run than there are lanes.
 *
 * <p>A job is <em>listed</em> while it may have a block that no lane has claimed. A lane takes the
 * job at the head of the list, which then goes to the back. It is dealt all of the job's free
 * blocks as one run, or else steals half of another lane's. When jobs outnumber lanes, lanes give
 * the rest of their run back after a time slice. So this object's lock, which guards the list, the
 * lanes and every {@link Ledger}, is taken once a run and never once a block.
 */
final class Scheduler {
  static final int CORES = Runtime.getRuntime().availableProcessors();

  final Engine engine;
  final IdleWorkers idle = new IdleWorkers();
  private final Lane[] lanes;
  private final Worker[] workers;

  /** A stack, so that a thread tends to get the lane that is warm in its cache. */
  private final int[] free;

  private int freeCount;
  private final ReadyList ready = new ReadyList();

  /**
   * The number of listed jobs while no lane is free, else 0; or {@link Lane#NEWCOMER}. Lanes read
   * it between blocks.
   */
  private final PaddedLong rivals = new PaddedLong();

  Scheduler(Engine engine) {
    this.engine = engine;
    int count = engine.lanes();
    lanes = new Lane[count];
    free = new int[count];
    workers = new Worker[count];
    for (int id = 0; id < count; id++) {
      lanes[id] = new Lane(id, rivals);
      free[id] = count - 1 - id;
      workers[id] = new Worker(this, id);
    }
    freeCount = count;
    try {
      for (Worker worker : workers) {
        worker.thread.start();
      }
    } catch (OutOfMemoryError e) {
      idle.close();
      throw e;
    }
  }

  /**
   * Lists a job whose prerequisites have succeeded.
   *
   * @param byCarrier the caller holds a lane, and looks at the list next, so nobody need be told
   */
  synchronized void ready(Ledger job, boolean byCarrier) {
    job.ready = true;
    list(job);
    startDueMark(job);
    if (!byCarrier) {
      announce(1);
    }
  }

  /** Lists a queue again, as it has new blocks or was finished. */
  synchronized void refill(Ledger job) {
    list(job);
    announce(1);
  }

  /** Adds a sync point, unless the job is already ending. */
  synchronized boolean mark(Ledger job, SyncPoint point) {
    if (job.ending) {
      return false;
    }
    job.marks = job.marks == null ? new SyncPoints() : job.marks;
    job.marks.add(point);
    startDueMark(job);
    return true;
  }

  private void startDueMark(Ledger job) {
    SyncPoint due = job.takeDueMark(lanes);
    if (due != null) {
      Job owner = (Job) job;
      owner.pool.callbacks.execute(() -> Reactions.pass(owner, due));
    }
  }

  /** Books a mark's callback, and says whether the caller must now end the job. */
  synchronized boolean pass(Ledger job, @Nullable Failure failure) {
    requireNonNull(job.marks).pass();
    if (failure != null) {
      halt(job, failure);
    }
    list(job);
    startDueMark(job);
    boolean ends = claimEnd(job);
    announce(1);
    return ends;
  }

  private void list(Ledger job) {
    if (job.ready && !job.listed && job.failure == null && !job.ending) {
      ready.add(job);
    }
  }

  /**
   * Takes a worker's lane back and, if it may start, deals it another run.
   *
   * @return the lane to run, or null after giving the worker a way to rest
   */
  synchronized @Nullable Lane next(Worker worker, @Nullable Lane held, boolean mayStart) {
    idle.leave(worker);
    if (held != null) {
      free[freeCount++] = held.id;
    }
    Lane lane = null;
    // A job that is not dealt leaves the list, or gains a block, so this ends.
    while (mayStart && lane == null && freeCount > 0 && ready.size() > 0) {
      lane = deal(requireNonNull(ready.first()), false);
    }
    if (lane == null) {
      publish();
      idle.rest(worker);
    }
    announce(lane == null ? 1 : 2);
    return lane;
  }

  /** Takes a guest's lane back and, if it may start, deals it a run of its own job. */
  synchronized @Nullable Lane nextForGuest(Ledger job, @Nullable Lane held, boolean mayStart) {
    if (held != null) {
      free[freeCount++] = held.id;
    }
    // The last free lane is for the job whose turn it is.
    boolean mayHave = freeCount > 1 || (freeCount == 1 && job.equals(ready.first()));
    Lane lane = mayStart && job.listed && mayHave ? deal(job, true) : null;
    announce(1);
    return lane;
  }

  private @Nullable Lane deal(Ledger job, boolean guest) {
    Lane lane = lanes[free[freeCount - 1]];
    ready.remove(job);
    // A feeder publishes a block, then reads `listed`; we cleared `listed`, and now read what is
    // published. Both are volatile, so one side or the other sees the new block.
    if (!job.deal(lane, lanes)) {
      return null;
    }
    freeCount--;
    lane.start(job, guest, ready.size() > 0);
    if (job.mayHaveMore(lane)) {
      ready.add(job);
    }
    if (job.isOpen()) {
      idle.renewOffer();
    }
    return lane;
  }

  /** Books a lane's run, and says whether the caller must now end the job. */
  synchronized boolean retire(Lane lane, Ledger job, @Nullable Failure failure) {
    if (failure != null) {
      halt(job, failure);
    }
    if (job.retire(lane, failure != null)) {
      list(job);
    }
    lane.clear();
    startDueMark(job);
    return claimEnd(job);
  }

  enum Stop {
    TOO_LATE,
    /** The last lane to leave the job will end it. */
    DRAINING,
    /** The caller must end the job. */
    IDLE
  }

  synchronized Stop stop(Ledger job, Failure failure) {
    if (job.ending || job.failure != null) {
      return Stop.TOO_LATE;
    }
    halt(job, failure);
    publish();
    return claimEnd(job) ? Stop.IDLE : Stop.DRAINING;
  }

  private void halt(Ledger job, Failure failure) {
    if (job.failure == null) {
      job.failure = failure;
      ready.remove(job);
      for (int i = 0; job.running > 0 && i < lanes.length; i++) {
        lanes[i].stopIfRunning(job);
      }
    }
  }

  private boolean claimEnd(Ledger job) {
    if (job.isActive() || (job.failure == null && !job.isComplete())) {
      return false;
    }
    ready.remove(job);
    job.ending = true;
    return true;
  }

  private void announce(int wanted) {
    publish();
    idle.recruit(Math.min(wanted, freeCount));
  }

  private void publish() {
    Ledger first = freeCount == 0 ? null : ready.first();
    if (first == null) {
      idle.offer(Offer.NONE);
    } else {
      boolean fed = ready.size() == 1 && first.running > 0 && first.isOpen();
      idle.offer(fed ? Offer.UNHURRIED : Offer.HURRIED);
    }
    Ledger head = freeCount == 0 ? ready.first() : null;
    rivals.setIfChanged(head == null ? 0 : head.hasStarted() ? ready.size() : Lane.NEWCOMER);
  }

  synchronized Task.Progress progress(Ledger job) {
    return job.progress(lanes);
  }

  /** The lowest block of a queue whose descriptor is still needed. */
  synchronized long firstUnclaimed(Ledger job) {
    return job.firstUnclaimed(lanes);
  }

  /** Whether a waiter can spin without taking a core from a kernel. It need not be exact. */
  boolean hasSpareCore() {
    return lanes.length - freeCount < CORES;
  }

  /** Whether the caller is inside a kernel. Only that thread wrote the carrier that would match. */
  boolean isKernelThread() {
    for (Lane lane : lanes) {
      if (lane.isCarriedBy(Thread.currentThread())) {
        return true;
      }
    }
    return false;
  }

  void refuseKernel(String action) {
    if (isKernelThread()) {
      throw new IllegalStateException(
          "a kernel cannot %s: it holds an SPE, so that could deadlock; order tasks with after(...)"
              .formatted(action));
    }
  }

  synchronized void interruptKernels() {
    for (Lane lane : lanes) {
      lane.interruptKernel();
    }
  }

  synchronized List<String> describeStuckKernels() {
    return Stream.of(lanes).map(Lane::describeStuck).flatMap(Optional::stream).toList();
  }

  /** Tells the workers to end, and returns the threads that are not stuck in a kernel. */
  synchronized List<Thread> shutDown() {
    idle.close();
    return Stream.of(workers)
        .map(worker -> worker.thread)
        .filter(thread -> Stream.of(lanes).noneMatch(lane -> lane.isStuckWith(thread)))
        .toList();
  }
}
