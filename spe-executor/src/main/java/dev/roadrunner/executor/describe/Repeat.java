package dev.roadrunner.executor.describe;

import dev.roadrunner.alf.Edge;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Ghost;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Residents;
import dev.roadrunner.executor.fusion.Fusion;
import dev.roadrunner.executor.fusion.Passes;
import dev.roadrunner.executor.schedule.Jobs;
import dev.roadrunner.executor.schedule.Submission;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request to apply a stencil several times.
 *
 * @param spare the grid to alternate with, if the user has one
 */
record Repeat(long steps, @Nullable Grid spare) {
  private static final long MAX_STEPS = Integer.MAX_VALUE;

  Repeat {
    if (steps < 1 || steps > MAX_STEPS) {
      throw new IllegalArgumentException(
          "repeat takes from 1 to " + MAX_STEPS + " steps, not " + steps);
    }
  }

  /** Refuses a task whose steps could not follow one another. */
  void requireFits(List<Operand> operands, Residents residents, Axes shape) {
    int out = Operand.countBefore(operands, Operand.Role.OUT);
    String fault;
    if (out == 0 || out != operands.size() - 1 || operands.getLast().reads()) {
      fault = "needs in(0) and out(0), and no other output";
    } else if (operands.getFirst().elementBytes() != operands.getLast().elementBytes()) {
      fault = "needs the same element in in(0) and out(0)";
    } else if (!residents.reductions().isEmpty() || residents.context() != null) {
      fault = "cannot have a reduction or a context, as it computes some cells more than once";
    } else if (spare != null
        && (!Operands.shape(spare).equals(shape)
            || spare.element().byteSize() != operands.getFirst().elementBytes())) {
      fault = "needs a spare grid of the same shape and element as out(0)";
    } else {
      return;
    }
    throw new IllegalArgumentException("a repeated task " + fault);
  }

  /** Submits the passes, with a spare grid that lasts as long as they do if they need one. */
  Task submit(
      Jobs jobs, Submission task, Fusion.Choice choice, Ghost ghost, Grid input, Grid output) {
    if (task.hooks().errors() != null) {
      throw new IllegalArgumentException(
          "a repeated task cannot have an error handler, as later steps would build on a skipped one");
    }
    long count = Math.ceilDiv(steps, choice.steps());
    if (ghost.rule() == Edge.Rule.SURROUNDING && steps > 1) {
      for (Grid read : List.of(output, requireSpare())) {
        GhostZones.requireMargins(read, ghost.widths());
      }
    }
    if (spare != null || count == 1) {
      return submit(jobs, task, choice, ghost, count, spare == null ? output : spare, input);
    }
    Arena arena = Arena.ofShared();
    try {
      Axes shape = Operands.shape(output);
      MemorySegment memory = arena.allocate(output.element(), shape.volume());
      Grid own = Grid.of(memory, output.element(), shape.plane(), shape.row(), shape.column());
      Task started = submit(jobs, task, choice, ghost, count, own, input);
      Jobs.whenEnded(started, arena::close);
      return started;
    } catch (RuntimeException | OutOfMemoryError e) {
      arena.close();
      throw e;
    }
  }

  private Grid requireSpare() {
    if (spare == null) {
      throw new IllegalArgumentException(
          "a repeated task with Edge.SURROUNDING needs a spare grid that has surroundings too");
    }
    return spare;
  }

  private Task submit(
      Jobs jobs,
      Submission task,
      Fusion.Choice choice,
      Ghost ghost,
      long least,
      Grid other,
      Grid input) {
    // With an odd count, the first pass writes the output, so the input is free to be the spare.
    boolean reusesInput = other.data().asOverlappingSlice(input.data()).isPresent();
    long count = reusesInput ? least | 1 : least;
    if (task.plan().blocks() > Long.MAX_VALUE / count) {
      throw new IllegalArgumentException(
          "a repeated task has too many blocks to count with a long");
    }
    Operand place = Operands.of(Operand.Role.OUT, 0, other, Ghost.NONE, 0, false, -1);
    Passes passes =
        new Passes(
            new Passes.Pass(task.plan(), task.regions()),
            choice,
            ghost,
            steps,
            count,
            place,
            other.data());
    for (long pass = 0; pass < Math.min(count, 3); pass++) {
      Passes.Pass checked = passes.get(pass);
      SegmentChecks.requireUsable(checked.plan(), checked.regions());
      // Further inputs are read again by every step.
      Overlaps.requireNone(checked.plan(), checked.regions(), 1);
    }
    return jobs.submit(task.with(passes));
  }
}
