package dev.roadrunner.executor.observe;

import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Statistics;
import dev.roadrunner.alf.Task;
import dev.roadrunner.executor.engine.Descriptor;
import dev.roadrunner.executor.mfc.Mfc;
import dev.roadrunner.executor.schedule.Watch;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Times one task, and passes what it sees to recorders. */
final class TaskMeter implements Watch {
  private final boolean offersStatistics;
  private final List<Recorder> recorders;

  /** Each is made by its SPE's carrier, when that first meets the task. */
  private final AtomicReferenceArray<@Nullable SpeMeter> meters;

  /** Guarded by the lock of the task's queue. */
  private long enqueued;

  // Guarded by this. A cancelled task may still hear of prerequisites, and become ready.
  private boolean isReady;
  private boolean hasEnded;
  private long readyTime;
  private long endTime;

  private TaskMeter(int spes, boolean offersStatistics, List<Recorder> recorders) {
    this.offersStatistics = offersStatistics;
    this.recorders = recorders;
    this.meters = new AtomicReferenceArray<>(spes);
  }

  /** Returns the interface, so that verifying the caller does not load this class. */
  static Watch of(int spes, boolean offersStatistics, List<Recorder> recorders) {
    return new TaskMeter(spes, offersStatistics, recorders);
  }

  private SpeMeter meter(int spe) {
    SpeMeter meter = meters.get(spe);
    if (meter == null) {
      Recorder.OnSpe[] onSpe = new Recorder.OnSpe[recorders.size()];
      for (int i = 0; i < onSpe.length; i++) {
        onSpe[i] = recorders.get(i).onSpe(spe);
      }
      meter = new SpeMeter(onSpe);
      meters.set(spe, meter);
    }
    return meter;
  }

  @Override
  public synchronized void prerequisiteAdded(Task prerequisite) {
    if (!hasEnded) {
      recorders.forEach(recorder -> recorder.dependsOn(prerequisite));
    }
  }

  @Override
  public void enqueuing(long block, Descriptor descriptor) {
    enqueued = block + 1;
  }

  @Override
  public synchronized void barrier() {
    if (!hasEnded) {
      recorders.forEach(recorder -> recorder.barrier(enqueued));
    }
  }

  @Override
  public synchronized void ready() {
    if (!hasEnded) {
      isReady = true;
      readyTime = System.nanoTime();
      recorders.forEach(recorder -> recorder.ready(readyTime));
    }
  }

  @Override
  public SpeKernel kernel(int lane, SpeKernel kernel) {
    SpeMeter meter = meter(lane);
    return block -> meter.compute(kernel, block);
  }

  @Override
  public Mfc mfc(int lane, Mfc mfc) {
    return new MeteredMfc(mfc, meter(lane));
  }

  @Override
  public void runStarted(int lane) {
    meter(lane).runStarted();
  }

  @Override
  public void runEnded(int lane, long firstBlock, long blocks) {
    meter(lane).runEnded(firstBlock, blocks);
  }

  @Override
  public synchronized void ended(Task.State state) {
    hasEnded = true;
    endTime = System.nanoTime();
    recorders.forEach(recorder -> recorder.ended(endTime, state, this::snapshot));
  }

  /** Tracing must not make a program work that would fail without it. */
  @Override
  public @Nullable Statistics statistics() {
    return offersStatistics ? snapshot() : null;
  }

  private synchronized Statistics snapshot() {
    List<Statistics.Usage> work = new ArrayList<>();
    for (int spe = 0; spe < meters.length(); spe++) {
      SpeMeter meter = meters.get(spe);
      work.add(meter == null ? Statistics.Usage.NONE : meter.work());
    }
    // The clock is read last, so that no SPE can have worked for longer than has elapsed.
    long until = hasEnded ? endTime : System.nanoTime();
    Duration elapsed = Duration.ofNanos(isReady ? until - readyTime : 0);
    work.replaceAll(usage -> idleForTheRest(usage, elapsed));
    return new Statistics(elapsed, work);
  }

  private static Statistics.Usage idleForTheRest(Statistics.Usage work, Duration elapsed) {
    return new Statistics.Usage(
        work.blocks(),
        work.bytesIn(),
        work.bytesOut(),
        work.computing(),
        work.waiting(),
        work.overhead(),
        elapsed.minus(work.computing()).minus(work.waiting()).minus(work.overhead()));
  }
}
