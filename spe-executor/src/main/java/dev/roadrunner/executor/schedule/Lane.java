package dev.roadrunner.executor.schedule;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.ErrorHandler;
import dev.roadrunner.executor.engine.BlockFailure;
import dev.roadrunner.executor.engine.Descriptor;
import dev.roadrunner.executor.engine.Run;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of an engine's lanes, and the run that it is working through. The scheduler's lock guards all
 * but the span.
 */
final class Lane implements Run {

  /** The job whose turn is next has not run yet. It may be tiny, so slices are cut short for it. */
  static final long NEWCOMER = Long.MAX_VALUE;

  private static final long TIME_SLICE_NANOS = 200_000;
  private static final long SHORT_SLICE_NANOS = 20_000;

  /** Blocks shorter than this may be run by a thread that only asked to wait. */
  private static final long BRIEF_BLOCK_NANOS = 500_000;

  /** A queue's run that is shorter than this shows that the feeder is the slower side. */
  private static final long SCANT_RUN_NANOS = 20_000;

  final int id;
  final Span span = new Span();
  private final PaddedLong rivals;

  private @Nullable Job job;
  private BlockRing.@Nullable Snapshot descriptors;
  private @Nullable Thread carrier;
  private volatile boolean stopping;
  private boolean guest;
  private long startNanos;
  private int runs;

  /** Others were already waiting when this run began, so it has had to queue for its slice. */
  private boolean waitedItsTurn;

  private boolean yielded;
  private boolean mayYield;
  private int instance;

  /** What the engine calls block 0. Each pass numbers its blocks afresh. */
  private long origin;

  Lane(int id, PaddedLong rivals) {
    this.id = id;
    this.rivals = rivals;
  }

  void assign(long first, long end, int instance) {
    span.assign(first, end);
    this.instance = instance;
  }

  void numberFrom(long block) {
    origin = block;
  }

  void start(Ledger ledger, boolean guest, boolean othersWait) {
    job = (Job) ledger;
    descriptors = ledger.feed == null ? null : ledger.feed.snapshot();
    carrier = Thread.currentThread();
    this.guest = guest;
    waitedItsTurn = othersWait;
    mayYield = !ledger.isBundled();
    origin = 0;
    yielded = false;
    if (stopping) {
      stopping = false;
    }
  }

  void clear() {
    job = null;
    descriptors = null;
  }

  /**
   * Runs what was dealt, and ends the job if that was the last of it.
   *
   * @return whether the carrier should look for another run at once
   */
  boolean drive(Scheduler scheduler) {
    Job running = requireNonNull(job);
    // Reading the clock is a large part of a tiny task's cost, so a brief kernel is only sampled.
    boolean timed = ++runs % 8 == 0 || waitedItsTurn || !running.isBrief() || running.feed != null;
    startNanos = timed ? System.nanoTime() : 0;
    Failure failure = span.end() > span.first() ? running.execute(this) : null;
    long elapsed = timed ? System.nanoTime() - startNanos : 0;
    long blocks = span.next() - span.first();
    if (timed && blocks > 0) {
      running.noteBrief(elapsed < blocks * BRIEF_BLOCK_NANOS);
    }
    if (scheduler.retire(this, running, failure)) {
      running.end(scheduler);
    } else if (running.feed != null) {
      running.feed.wakeFeeders();
    }
    carrier = null;
    if (guest) {
      return !yielded && running.isBrief() && !running.hasEnded();
    }
    // Coming straight back for a block or two would keep taking the feeder's cache lines.
    return !running.isOpen()
        || running.isBundled()
        || elapsed > SCANT_RUN_NANOS
        || rivals.getVolatile() > 1;
  }

  @Override
  public long first() {
    return span.first() - origin;
  }

  @Override
  public boolean holds(long block) {
    // Keeps the reads of a descriptor before this check, as in a sequence lock: its slot is reused
    // only after a thief has taken the block, and that shrinks the span first.
    VarHandle.acquireFence();
    return origin + block < span.end();
  }

  @Override
  public boolean claim(long block) {
    if (stopping || (mayYield && block > first() && mustYield())) {
      yielded = true;
      return false;
    }
    if (!span.claim()) {
      return false;
    }
    if (descriptors != null && block + 1 == span.end()) {
      requireNonNull(requireNonNull(job).feed).wakeFeeders();
    }
    return true;
  }

  private boolean mustYield() {
    if (guest && Thread.currentThread().isInterrupted()) {
      return true;
    }
    long waiting = rivals.getVolatile();
    if (waiting == 0 || (waiting == 1 && requireNonNull(job).listed)) {
      return false;
    }
    long slice = waiting == NEWCOMER ? SHORT_SLICE_NANOS : TIME_SLICE_NANOS;
    return !waitedItsTurn || System.nanoTime() - startNanos > slice;
  }

  @Override
  public void describe(long block, Descriptor into) {
    requireNonNull(descriptors).read(block, into);
  }

  @Override
  public boolean isStopping() {
    return stopping;
  }

  @Override
  public void deliver(int reduction, long firstBlock, int level, MemorySegment partial) {
    requireNonNull(job).deliver(reduction, firstBlock, level, partial);
  }

  @Override
  public int instance() {
    return instance;
  }

  @Override
  public MemorySegment context() {
    return requireNonNull(job).context(instance);
  }

  @Override
  public ErrorHandler.Policy recover(BlockFailure failure, int attempt) {
    // A handler that always retries must not outlast a cancellation.
    return stopping
        ? ErrorHandler.Policy.ABORT
        : requireNonNull(requireNonNull(job).reactions).recover(failure, attempt);
  }

  boolean runs(Ledger ledger) {
    return ledger.equals(job);
  }

  void stopIfRunning(Ledger ledger) {
    if (runs(ledger)) {
      stopping = true;
    }
  }

  boolean isCarriedBy(Thread thread) {
    return thread.equals(carrier);
  }

  void interruptKernel() {
    Thread thread = carrier;
    if (job != null && thread != null) {
      thread.interrupt();
    }
  }

  boolean isStuckWith(Thread thread) {
    return job != null && isCarriedBy(thread);
  }

  Optional<String> describeStuck() {
    Thread thread = carrier;
    if (job == null || thread == null) {
      return Optional.empty();
    }
    return Optional.of(
        "the kernel of %s is stuck in block %d on SPE %d; its thread %s is left behind%s"
            .formatted(
                job,
                Math.max(span.first(), span.next() - 1),
                id,
                thread.getName(),
                Stream.of(thread.getStackTrace())
                    .limit(8)
                    .map(frame -> "\n\tin " + frame)
                    .collect(Collectors.joining())));
  }
}
