package dev.roadrunner.executor.program.sync;

import dev.roadrunner.executor.program.check.Clock;
import dev.roadrunner.executor.program.check.Marks;
import dev.roadrunner.executor.program.check.Operation;
import dev.roadrunner.executor.program.check.Site;
import java.util.concurrent.locks.Condition;

/**
 * The host or an SPE: someone who waits, and who knows things to be over. An SPE's clock belongs to
 * its program's thread. All host threads share one party, under the monitor's lock.
 */
public final class Party {
  static final int HOST_ROW = 0;

  final Monitor monitor;
  final Condition changed;
  private final String name;
  private final int row;
  private Clock clock = Clock.ZERO;
  private long steps;
  private Runnable idleWork = () -> {};

  Party(Monitor monitor, Condition changed, String name, int row) {
    this.monitor = monitor;
    this.changed = changed;
    this.name = name;
    this.row = row;
  }

  /** The monitor of this party's cell. */
  public Monitor monitor() {
    return monitor;
  }

  /** This party's row in a clock. */
  public int row() {
    return row;
  }

  boolean isHost() {
    return row == HOST_ROW;
  }

  /** What this party knows to be over. */
  public Clock clock() {
    return clock;
  }

  /** Learns what the sender of a message knew. */
  public void learn(Clock sender) {
    clock = clock.join(sender);
  }

  /** Learns how far a queue has come. */
  public void learn(int queueRow, Marks marks) {
    clock = clock.with(queueRow, marks);
  }

  /** Counts a step, and returns its number. */
  public long tick() {
    steps++;
    if (monitor.isChecked()) {
      clock = clock.withStep(row, steps);
    }
    return steps;
  }

  /** Counts a step that a report may have to name. */
  public Operation step(String verb) {
    return Operation.step(name, verb, site(), row, tick());
  }

  /** Where the user's code called from, if the cell is checked. */
  public Site site() {
    return monitor.isChecked() ? Site.here() : Site.UNKNOWN;
  }

  /** Sets what must be done before this party waits for another, who may be waiting for that. */
  public void whenIdle(Runnable work) {
    idleWork = work;
  }

  void idle() {
    idleWork.run();
  }

  /** After a fruitless poll, gives whoever is awaited the data and the core that they may need. */
  @SuppressWarnings("ThreadPriorityCheck") // It only saves time when SPEs outnumber cores.
  public void giveWay() {
    idle();
    Thread.yield();
  }

  @Override
  public String toString() {
    return name;
  }
}
