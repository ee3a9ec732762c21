package dev.roadrunner.executor.observe;

import dev.roadrunner.alf.Statistics;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.alf.spi.Tiling;
import dev.roadrunner.dacs.trace.TraceRecord;
import dev.roadrunner.executor.schedule.Submission;
import java.util.function.Supplier;

/** Turns a task's history into trace records. */
final class TracedTask implements Recorder {
  private final TracedPool pool;
  private final TraceFile file;
  private final long id;

  private TracedTask(TracedPool pool, Task task) {
    this.pool = pool;
    this.file = pool.file;
    this.id = file.number(task);
  }

  static Recorder submit(TracedPool pool, Task task, Submission submission) {
    TracedTask traced = new TracedTask(pool, task);
    traced.introduce(task.name(), submission.plan());
    submission.prerequisites().forEach(traced::dependsOn);
    return traced;
  }

  private void introduce(String name, Plan plan) {
    long bytesIn = 0;
    long bytesOut = 0;
    for (Operand operand : plan.operands()) {
      bytesIn += operand.reads() ? operand.bufferBytes() : 0;
      bytesOut += operand.writes() ? operand.bufferBytes() : 0;
    }
    Tiling tiling = plan.tiling();
    Axes tile = tiling == null ? Axes.ZERO : tiling.tile();
    file.write(
        new TraceRecord.TaskSubmitted(
            id,
            pool.id,
            file.now(),
            name,
            plan.depth(),
            plan.blocks(),
            tile.plane(),
            tile.row(),
            tile.column(),
            bytesIn,
            bytesOut));
  }

  @Override
  public void dependsOn(Task prerequisite) {
    long other = file.numberOf(prerequisite);
    if (other != 0) {
      file.write(new TraceRecord.Dependency(id, other));
    }
  }

  @Override
  public void barrier(long blocksBefore) {
    file.write(new TraceRecord.Barrier(id, blocksBefore));
  }

  @Override
  public void ready(long time) {
    file.write(new TraceRecord.TaskReady(id, file.time(time)));
  }

  @Override
  public void ended(long time, Task.State state, Supplier<Statistics> statistics) {
    file.write(new TraceRecord.TaskEnded(id, file.time(time), state.name()));
  }

  @Override
  public OnSpe onSpe(int spe) {
    return new OnSpe() {
      @Override
      public void blockEnded(long start, long end, long number, long elements) {
        pool.add(
            spe,
            new TraceRecord.Block(
                pool.id, spe, id, file.time(start), end - start, number, elements));
      }

      @Override
      public void transferred(long start, long end, int tags, long bytesIn, long bytesOut) {
        long mask = Integer.toUnsignedLong(tags);
        pool.add(
            spe,
            new TraceRecord.Transfer(
                pool.id, spe, id, file.time(start), end - start, mask, bytesIn, bytesOut));
      }

      @Override
      public void runEnded(long start, long end, long firstBlock, long blocks) {
        pool.add(
            spe,
            new TraceRecord.Run(
                pool.id, spe, id, file.time(start), end - start, firstBlock, blocks));
        // The task may end now, and the record of that must be its last.
        pool.handOver(spe);
      }
    };
  }
}
