package dev.roadrunner.cli;

import dev.roadrunner.dacs.trace.TraceFormatException;
import dev.roadrunner.dacs.trace.TraceRecord;
import dev.roadrunner.dacs.trace.TraceRecord.Activity;
import dev.roadrunner.dacs.trace.TraceRecord.Block;
import dev.roadrunner.dacs.trace.TraceRecord.Dependency;
import dev.roadrunner.dacs.trace.TraceRecord.PoolOpened;
import dev.roadrunner.dacs.trace.TraceRecord.Run;
import dev.roadrunner.dacs.trace.TraceRecord.TaskEnded;
import dev.roadrunner.dacs.trace.TraceRecord.TaskReady;
import dev.roadrunner.dacs.trace.TraceRecord.TaskSubmitted;
import dev.roadrunner.dacs.trace.TraceRecord.Transfer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lays a trace out: a group for each pool, which holds its tasks and a lane for each SPE and each
 * MFC. It remembers only the pools and the unfinished tasks.
 */
final class Timeline {
  /** Perfetto keeps spans of one name together, so each task's outer span has this one. */
  private static final String TASKS = "tasks";

  /** A pool's lanes are numbered on from its own number, as Perfetto wants them all to differ. */
  private record Group(long number, int spes) {
    long speLane(int spe) {
      return number + 1 + 2L * spe;
    }

    long mfcLane(int spe) {
      return speLane(spe) + 1;
    }
  }

  private static final class OpenTask {
    final TaskSubmitted submitted;
    final List<Long> prerequisites = new ArrayList<>();
    @Nullable TaskReady ready;

    OpenTask(TaskSubmitted submitted) {
      this.submitted = submitted;
    }
  }

  private final TraceEvents events;
  private final Map<Long, Group> pools = new HashMap<>();
  private final Map<Long, OpenTask> tasks = new LinkedHashMap<>();
  private long nextGroup = 1;
  private long latest;

  Timeline(TraceEvents events) {
    this.events = events;
  }

  void add(TraceRecord record) throws IOException {
    switch (record) {
      case Block block ->
          addSlice(block, "compute", Map.of("block", block.number(), "elements", block.elements()));
      case Transfer transfer -> addTransfer(transfer);
      case Run run ->
          addSlice(
              run,
              task(run.task()).submitted.name(),
              Map.of("task", run.task(), "first block", run.firstBlock(), "blocks", run.blocks()));
      case TaskSubmitted submitted -> {
        reach(submitted.time());
        tasks.put(submitted.task(), new OpenTask(submitted));
      }
      case Dependency(long task, long prerequisite) -> task(task).prerequisites.add(prerequisite);
      case TaskReady ready -> {
        reach(ready.time());
        task(ready.task()).ready = ready;
      }
      case TaskEnded(long task, long time, String outcome) -> {
        reach(time);
        addTask(task(task), time, outcome);
        tasks.remove(task);
      }
      case PoolOpened pool -> addPool(pool);
      default -> {}
    }
  }

  /** Draws the tasks that never ended up to the trace's last moment. */
  void finish(boolean cutShort) throws IOException {
    for (OpenTask task : tasks.values()) {
      addTask(task, latest, "UNFINISHED");
    }
    if (cutShort) {
      events.mark("trace cut short", latest);
    }
  }

  private void reach(long time) {
    latest = Math.max(latest, time);
  }

  private void addPool(PoolOpened pool) throws IOException {
    reach(pool.time());
    Group group = new Group(nextGroup, pool.spes());
    nextGroup = group.speLane(pool.spes());
    pools.put(pool.pool(), group);
    events.nameGroup(group.number(), "pool " + pool.pool() + " (" + pool.mode() + ")");
    for (int spe = 0; spe < pool.spes(); spe++) {
      events.nameLane(group.number(), group.speLane(spe), "SPE " + spe);
      events.nameLane(group.number(), group.mfcLane(spe), "MFC " + spe);
    }
  }

  private void addTransfer(Transfer transfer) throws IOException {
    String name;
    if (transfer.tags() == 0) {
      name = "queue full";
    } else if (transfer.bytesOut() == 0) {
      name = "get";
    } else {
      name = transfer.bytesIn() == 0 ? "put" : "get and put";
    }
    addSlice(transfer, name, Map.of("bytes", transfer.bytesIn() + transfer.bytesOut()));
  }

  private void addSlice(Activity activity, String name, Map<String, ?> details) throws IOException {
    Group group = group(activity.pool());
    int spe = activity.spe();
    if (spe >= group.spes()) {
      throw unknown("SPE", spe);
    }
    reach(activity.start() + activity.nanos());
    long lane = activity instanceof Transfer ? group.mfcLane(spe) : group.speLane(spe);
    events.slice(group.number(), lane, name, activity.start(), activity.nanos(), details);
  }

  private void addTask(OpenTask open, long end, String outcome) throws IOException {
    TaskSubmitted task = open.submitted;
    Map<String, Object> details = new HashMap<>();
    details.put("task", task.task());
    details.put("outcome", outcome);
    details.put("prerequisites", open.prerequisites);
    details.put("depth", task.depth());
    if (task.blocks() > 0) {
      details.put("blocks", task.blocks());
      details.put("tile", task.tilePlanes() + " x " + task.tileRows() + " x " + task.tileColumns());
    }
    long group = group(task.pool()).number();
    long ready = open.ready == null ? end : open.ready.time();
    events.beginSpan(group, task.task(), TASKS, task.time(), Map.of());
    events.beginSpan(group, task.task(), task.name(), ready, details);
    events.endSpan(group, task.task(), task.name(), end);
    events.endSpan(group, task.task(), TASKS, end);
  }

  private Group group(long pool) throws TraceFormatException {
    return known(pools, "pool", pool);
  }

  private OpenTask task(long task) throws TraceFormatException {
    return known(tasks, "task", task);
  }

  private static <T> T known(Map<Long, T> byNumber, String what, long number)
      throws TraceFormatException {
    T found = byNumber.get(number);
    if (found == null) {
      throw unknown(what, number);
    }
    return found;
  }

  private static TraceFormatException unknown(String what, long number) {
    return new TraceFormatException(
        "the trace is damaged: a record names the unknown " + what + " " + number);
  }
}
