package dev.roadrunner.executor.observe;

import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.spi.Settings;
import dev.roadrunner.executor.schedule.Submission;
import dev.roadrunner.executor.schedule.Watch;
import dev.roadrunner.executor.schedule.Watcher;
import java.util.ArrayList;
import java.util.List;
import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/** Watches the tasks that somebody wants to see: in statistics, a trace or a flight recording. */
public final class Observer implements Watcher {
  static final String TRACE_PROPERTY = "roadrunner.trace";

  /** A trimmed runtime may lack the module. */
  private static final boolean HAS_JFR = ModuleLayer.boot().findModule("jdk.jfr").isPresent();

  private final int spes;
  private final @Nullable TracedPool trace;

  /**
   * Starts observing a pool.
   *
   * @throws dev.roadrunner.alf.AlfException if a trace is asked for, and cannot be written
   */
  public Observer(Settings settings) {
    spes = settings.spes();
    String traceName = System.getProperty(TRACE_PROPERTY);
    trace = traceName == null ? null : TracedPool.open(TraceFile.named(traceName), settings);
  }

  @Override
  public @Nullable Watch watch(Task task, Submission submission) {
    // Loading an event class would start much of JFR, so that waits until someone else has.
    boolean recorded = HAS_JFR && FlightRecorder.isInitialized() && FlightTask.isWanted();
    if (!recorded && trace == null && !submission.measured()) {
      return null;
    }
    List<Recorder> recorders = new ArrayList<>(2);
    if (trace != null) {
      recorders.add(TracedTask.submit(trace, task, submission));
    }
    if (recorded) {
      recorders.add(FlightTask.submit(task, submission.plan().depth()));
    }
    return TaskMeter.of(spes, submission.measured(), recorders);
  }

  @Override
  public void close() {
    if (trace != null) {
      trace.close();
    }
  }
}
