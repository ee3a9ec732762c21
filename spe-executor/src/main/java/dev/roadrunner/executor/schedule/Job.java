package dev.roadrunner.executor.schedule;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.Buffering;
import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.Statistics;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.TaskEvent;
import dev.roadrunner.alf.TaskFailedException;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.executor.engine.Engine;
import dev.roadrunner.executor.fusion.Fused;
import dev.roadrunner.executor.reduce.MergeTree;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A submitted task, from its prerequisites to its end. The thread that the scheduler picks ends it,
 * after every lane has left; its write of {@link #outcome} publishes all that the task wrote.
 */
final class Job extends Ledger implements Task {
  private static final VarHandle HOLDS = field("holds", int.class);
  private static final VarHandle FOLLOWERS = field("followers", Follower.class);
  private static final VarHandle LATCH = field("latch", CountDownLatch.class);
  private static final Follower ENDED = new Follower(null, null, null);
  private static final MergeTree[] NO_TREES = {};

  /** A dependent job or an action, on a stack that the job's end takes whole. */
  private record Follower(
      @Nullable Job dependent, @Nullable Runnable action, @Nullable Follower next) {}

  final Jobs pool;
  final Jobs.Entry entry = new Jobs.Entry();
  long serial;

  /** The thread that is in one of its marks' callbacks, which the job waits for. */
  volatile @Nullable Thread inCallback;

  /** Set before the job can start. */
  List<Watch> watches = List.of();

  private final @Nullable String name;
  private final Class<?> kernelClass;
  private final int depth;
  final @Nullable Reactions reactions;
  private final AtomicBoolean brief;
  private final MergeTree[] trees;

  /** Dropped at the end, so that a kept task keeps no data alive. */
  private @Nullable Execution execution;

  /** Its unfinished prerequisites, and one more until it is fully described. */
  @SuppressWarnings("UnusedVariable") // through HOLDS
  private int holds = 1;

  /** A prerequisite's failure. The drop of that prerequisite's hold publishes it. */
  private @Nullable Failure inherited;

  private volatile @Nullable Follower followers;
  private volatile @Nullable CountDownLatch latch;
  private volatile Task.@Nullable State outcome;

  Job(Jobs pool, Submission task, @Nullable Feed feed, AtomicBoolean brief) {
    Plan plan = task.plan();
    super(feed, plan.blocks(), task.passes() == null ? 1 : task.passes().count());
    this.pool = pool;
    this.name = plan.name();
    this.kernelClass = Fused.userClass(plan.kernel());
    this.depth = plan.depth();
    this.brief = brief;
    Hooks hooks = task.hooks();
    this.reactions = hooks.equals(Hooks.NONE) ? null : new Reactions(this, hooks);
    Engine engine = pool.scheduler.engine;
    Contexts contexts = null;
    if (plan.residents().context() != null || reactions != null) {
      int fixed = feed == null ? 0 : feed.distribution.instances();
      contexts =
          new Contexts(
              task,
              fixed > 0 ? fixed : engine.lanes(),
              fixed > 0,
              () -> hooks.fire(TaskEvent.INSTANCE_START, this));
    }
    this.execution = new Execution(task, engine, contexts);
    List<Reduction<?>> reductions = plan.residents().reductions();
    this.trees = reductions.isEmpty() ? NO_TREES : new MergeTree[reductions.size()];
    for (int i = 0; i < trees.length; i++) {
      trees[i] = new MergeTree(reductions.get(i));
    }
  }

  private static VarHandle field(String name, Class<?> type) {
    try {
      return MethodHandles.lookup().findVarHandle(Job.class, name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }

  /** Sets up the listeners, before the job can start. */
  void arm() {
    Execution current = execution;
    if (reactions != null && current != null) {
      reactions.arm(current.contexts);
    }
  }

  /** Tells the listeners that no more blocks will come. */
  void finalized() {
    if (reactions != null) {
      reactions.finalized();
    }
  }

  MemorySegment context(int instance) {
    return requireNonNull(requireNonNull(execution).contexts).start(instance);
  }

  void addWatch(@Nullable Watch watch) {
    if (watch != null) {
      watches = Stream.concat(watches.stream(), Stream.of(watch)).toList();
    }
  }

  private void tell(Consumer<Watch> news) {
    for (int i = 0; i < watches.size(); i++) {
      news.accept(watches.get(i));
    }
  }

  void dependOn(Job prerequisite) {
    HOLDS.getAndAdd(this, 1);
    if (prerequisite.follow(this, null)) {
      return;
    }
    inherit(prerequisite.failure);
    release(null);
  }

  private void inherit(@Nullable Failure why) {
    if (why != null && inherited == null) {
      inherited = why;
    }
  }

  /** Drops a hold. {@code carried} is the scheduler whose lane the caller holds, if any. */
  void release(@Nullable Scheduler carried) {
    if (dropHold(carried)) {
      end(carried);
    }
  }

  /**
   * Says whether the caller must end this job, for a prerequisite's failure. That waits for the
   * last hold, as the other prerequisites may be writing this job's data.
   */
  private boolean dropHold(@Nullable Scheduler carried) {
    if ((int) HOLDS.getAndAdd(this, -1) != 1) {
      return false;
    }
    if (inherited != null) {
      return pool.scheduler.stop(this, inherited) == Scheduler.Stop.IDLE;
    }
    tell(Watch::ready);
    pool.scheduler.ready(this, pool.scheduler.equals(carried));
    return false;
  }

  boolean isHeld() {
    return (int) HOLDS.getVolatile(this) > 0;
  }

  /** Runs a short action that cannot throw, on whichever thread sees the job end. */
  void whenEnded(Runnable action) {
    if (!follow(null, action)) {
      action.run();
    }
  }

  private boolean follow(@Nullable Job dependent, @Nullable Runnable action) {
    for (Follower top = followers; !isEnded(top); top = followers) {
      if (FOLLOWERS.compareAndSet(this, top, new Follower(dependent, action, top))) {
        return true;
      }
    }
    return false;
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isEnded(@Nullable Follower top) {
    return top == ENDED;
  }

  List<Job> dependents() {
    List<Job> found = new ArrayList<>();
    for (Follower at = followers; at != null; at = at.next()) {
      if (at.dependent() != null) {
        found.add(at.dependent());
      }
    }
    return found;
  }

  @Override
  @Nullable Failure execute(Lane lane) {
    try {
      requireNonNull(execution).run(lane, watches);
      return null;
    } catch (Throwable thrown) {
      Failure failed = Failure.thrown(this, "while setting up, moving or merging data", thrown);
      if (failed.cause() instanceof InterruptedException) {
        // A guest must still learn that it was interrupted.
        Thread.currentThread().interrupt();
      }
      return failed;
    }
  }

  void deliver(int reduction, long firstBlock, int level, MemorySegment partial) {
    trees[reduction].add(firstBlock, level, partial);
  }

  boolean stop(Failure why) {
    Scheduler.Stop stop = pool.scheduler.stop(this, why);
    if (stop == Scheduler.Stop.IDLE) {
      end(null);
    }
    return stop != Scheduler.Stop.TOO_LATE;
  }

  void abandonIfOpen() {
    if (feed != null) {
      feed.abandon();
    }
  }

  /** Ends this job, and with a failure all that depend on it, however long their chain is. */
  void end(@Nullable Scheduler carried) {
    if (failure == null) {
      finishResults();
    }
    Deque<Job> doomed = null;
    for (Job job = this; job != null; job = doomed == null ? null : doomed.poll()) {
      Failure why = job.failure;
      for (Follower at = job.publishEnd(); at != null; at = at.next()) {
        Job dependent = at.dependent();
        if (dependent == null) {
          requireNonNull(at.action()).run();
          continue;
        }
        dependent.inherit(why);
        if (dependent.dropHold(carried)) {
          doomed = doomed == null ? new ArrayDeque<>() : doomed;
          doomed.add(dependent);
        }
      }
    }
  }

  private void finishResults() {
    try {
      for (MergeTree tree : trees) {
        tree.finish();
      }
      Contexts contexts = requireNonNull(execution).contexts;
      if (contexts != null) {
        contexts.store();
      }
    } catch (Throwable thrown) {
      failure = Failure.thrown(this, "while merging its results", thrown);
    }
  }

  /** Returns the followers, oldest first. */
  private @Nullable Follower publishEnd() {
    execution = null;
    State state = failure == null ? State.SUCCEEDED : failure.state();
    for (int i = 0; i < watches.size(); i++) {
      watches.get(i).ended(state);
    }
    outcome = state;
    // A waiter sets the latch and then reads the outcome, so one side sees the other.
    CountDownLatch waiters = latch;
    entry.job = null;
    if (waiters != null) {
      waiters.countDown();
    }
    if (feed != null) {
      feed.taskEnded();
    }
    Follower top = (Follower) FOLLOWERS.getAndSet(this, ENDED);
    if (top == null || top.next() == null) {
      return top;
    }
    Follower oldest = null;
    for (; top != null; top = top.next()) {
      oldest = new Follower(top.dependent(), top.action(), oldest);
    }
    return oldest;
  }

  boolean uses(MemorySegment.Scope scope) {
    Execution current = execution;
    return current != null && current.uses(scope);
  }

  boolean isBrief() {
    return brief.getOpaque();
  }

  void noteBrief(boolean seen) {
    if (isBrief() != seen) {
      brief.setOpaque(seen);
    }
  }

  /** Parks until the job has ended, and says whether it has. */
  boolean block(long nanos) throws InterruptedException {
    if (latch == null) {
      LATCH.compareAndSet(this, (CountDownLatch) null, new CountDownLatch(1));
    }
    return hasEnded() || Waits.park(requireNonNull(latch), nanos);
  }

  /** What waiters throw, once the job has ended; null if it succeeded. */
  @Nullable RuntimeException exception() {
    tell(Watch::seenEnded);
    return failure == null ? null : failure.toException(this);
  }

  private void report() {
    RuntimeException exception = exception();
    if (exception != null) {
      throw exception;
    }
  }

  @Override
  public void await() {
    if (!hasEnded()) {
      Waits.untimed(this);
    }
    report();
  }

  @Override
  public void await(Duration timeout) {
    requireNonNull(timeout, "timeout");
    if (!hasEnded()) {
      Waits.timed(this, timeout);
    }
    report();
  }

  @Override
  public <R> R result(Reduction<R> reduction) {
    for (MergeTree tree : trees) {
      if (tree.reduction().equals(reduction)) {
        await();
        return reduction.result(tree.root());
      }
    }
    throw new IllegalArgumentException(this + " lacks this reduction; add it with reduce(...)");
  }

  @Override
  public boolean cancel() {
    return stop(Failure.cancelled(this, ""));
  }

  @Override
  public State state() {
    State ended = outcome;
    if (ended != null) {
      tell(Watch::seenEnded);
      return ended;
    }
    synchronized (pool.scheduler) {
      return hasStarted() ? State.RUNNING : State.WAITING;
    }
  }

  @Override
  public boolean isDone() {
    boolean done = hasEnded();
    if (done) {
      tell(Watch::seenEnded);
    }
    return done;
  }

  boolean hasEnded() {
    return outcome != null;
  }

  @Override
  public Statistics statistics() {
    return watches.stream()
        .map(Watch::statistics)
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(this + " was not measured; describe it with measured()"));
  }

  @Override
  public Buffering buffering() {
    return depth == 1 ? Buffering.SINGLE : depth == 2 ? Buffering.DOUBLE : Buffering.TRIPLE;
  }

  @Override
  public List<TaskFailedException> skipped() {
    return reactions == null ? List.of() : reactions.skipped();
  }

  @Override
  public Progress progress() {
    return pool.scheduler.progress(this);
  }

  @Override
  public CompletableFuture<Task> future() {
    return TaskFuture.of(this);
  }

  @Override
  public String name() {
    if (name != null) {
      return name;
    }
    String type = kernelClass.getName().replaceFirst("\\$\\$Lambda.*", "");
    return type.substring(type.lastIndexOf('.') + 1) + "#" + serial;
  }

  @Override
  public String toString() {
    return "task '" + name() + "'";
  }
}
