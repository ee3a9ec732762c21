package dev.roadrunner.executor.observe;

import dev.roadrunner.alf.Statistics;
import dev.roadrunner.alf.Task;
import dev.roadrunner.executor.observe.FlightEvents.BlockEvent;
import dev.roadrunner.executor.observe.FlightEvents.RunEvent;
import dev.roadrunner.executor.observe.FlightEvents.TaskEvent;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells JFR of a task. Touch this class only once JFR is known to be running. */
final class FlightTask implements Recorder {
  private final String name;
  private final TaskEvent event = new TaskEvent();

  private FlightTask(String name, int depth) {
    this.name = name;
    event.depth = depth;
    event.begin();
  }

  static boolean isWanted() {
    return new TaskEvent().isEnabled()
        || new RunEvent().isEnabled()
        || new BlockEvent().isEnabled();
  }

  static Recorder submit(Task task, int depth) {
    return new FlightTask(task.name(), depth);
  }

  @Override
  public OnSpe onSpe(int spe) {
    return new SpeEvents(name, spe);
  }

  @Override
  public void ended(long time, Task.State state, Supplier<Statistics> statistics) {
    event.end();
    if (event.shouldCommit()) {
      Statistics.Usage total = statistics.get().total();
      event.task = name;
      event.outcome = state.name();
      event.blocks = total.blocks();
      event.bytesIn = total.bytesIn();
      event.bytesOut = total.bytesOut();
      event.computing = total.computing().toNanos();
      event.waiting = total.waiting().toNanos();
      event.overhead = total.overhead().toNanos();
      event.idle = total.idle().toNanos();
      event.commit();
    }
  }

  private static final class SpeEvents implements OnSpe {
    private final String task;
    private final int spe;
    private RunEvent run = new RunEvent();
    private @Nullable BlockEvent block;

    SpeEvents(String task, int spe) {
      this.task = task;
      this.spe = spe;
    }

    @Override
    public void runStarted() {
      run = new RunEvent();
      run.begin();
    }

    @Override
    public void blockStarted() {
      if (new BlockEvent().isEnabled()) {
        block = new BlockEvent();
        block.begin();
      }
    }

    @Override
    public void blockEnded(long start, long end, long number, long elements) {
      run.computing += end - start;
      BlockEvent ended = block;
      if (ended != null) {
        block = null;
        ended.task = task;
        ended.spe = spe;
        ended.block = number;
        ended.elements = elements;
        ended.commit();
      }
    }

    @Override
    public void transferred(long start, long end, int tags, long bytesIn, long bytesOut) {
      run.waiting += end - start;
      run.bytesIn += bytesIn;
      run.bytesOut += bytesOut;
    }

    @Override
    public void runEnded(long start, long end, long firstBlock, long blocks) {
      run.task = task;
      run.spe = spe;
      run.firstBlock = firstBlock;
      run.blocks = blocks;
      run.commit();
    }
  }
}
