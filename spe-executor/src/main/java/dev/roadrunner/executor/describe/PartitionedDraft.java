package dev.roadrunner.executor.describe;

import dev.roadrunner.alf.Edge;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.TaskBuilder;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Ghost;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Residents;
import dev.roadrunner.executor.schedule.Jobs;
import dev.roadrunner.executor.schedule.Submission;
import dev.roadrunner.executor.tiling.Tiler;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds a task that the runtime partitions. */
public final class PartitionedDraft extends Draft<TaskBuilder> implements TaskBuilder {
  private static final long[] AUTOMATIC = {};

  /** The shape that everything must have, once something has set it. */
  private Axes shape = Axes.ONE;

  private int rank;

  private long[] grain = AUTOMATIC;

  /** Starts a description. */
  public PartitionedDraft(Jobs jobs, int storeBytes, SpeKernel kernel) {
    super(jobs, storeBytes, kernel);
  }

  @Override
  TaskBuilder self() {
    return this;
  }

  @Override
  public TaskBuilder in(Grid grid) {
    return add(Operand.Role.IN, grid, Ghost.NONE);
  }

  @Override
  public TaskBuilder in(Grid grid, Edge edge, int... ghost) {
    return add(Operand.Role.IN, grid, GhostZones.of(grid, edge, ghost));
  }

  @Override
  public TaskBuilder out(Grid grid) {
    return add(Operand.Role.OUT, grid, Ghost.NONE);
  }

  @Override
  public TaskBuilder inOut(Grid grid) {
    return add(Operand.Role.IN_OUT, grid, Ghost.NONE);
  }

  @Override
  public TaskBuilder range(long count) {
    requireShape(null, 1, new Axes(1, 1, atLeast("range", count, 0)));
    return this;
  }

  @Override
  public TaskBuilder grain(long... extents) {
    atLeast("the number of grain extents", extents.length, 1);
    for (long extent : extents) {
      atLeast("grain", extent, 1);
    }
    grain = extents.clone();
    return this;
  }

  @Override
  public Task submit() {
    Residents residents = residents();
    Tiler.Choice choice = choose(new Tiler(shape, operands(), residents, storeBytes));
    Submission task = submission(choice.operands(), choice.tiling(), residents, choice.depth());
    Overlaps.requireNone(task.plan(), task.regions());
    return jobs.submit(task);
  }

  private Tiler.Choice choose(Tiler tiler) {
    if (grain.length <= 1) {
      return grain.length == 0 ? tiler.automatic() : tiler.ofCells(grain[0]);
    }
    if (grain.length != rank) {
      throw new IllegalArgumentException(
          "grain has " + grain.length + " extents, but the data has " + rank + " axes");
    }
    return tiler.exactly(Axes.of(1, grain));
  }

  private TaskBuilder add(Operand.Role role, Grid grid, Ghost ghost) {
    int axes = grid.rank();
    Axes extents =
        new Axes(
            axes > 2 ? grid.extent(0) : 1,
            axes > 1 ? grid.extent(axes - 2) : 1,
            grid.extent(axes - 1));
    requireShape(role, axes, extents);
    addOperand(role, grid, ghost, 0);
    return this;
  }

  private void requireShape(Operand.@Nullable Role role, int axes, Axes extents) {
    if (rank == 0) {
      rank = axes;
      shape = extents;
    } else if (rank != axes || !shape.equals(extents)) {
      long index = operands().stream().filter(operand -> operand.role() == role).count();
      throw new IllegalArgumentException(
          "%s has %s elements, but %s has %s; all must have the same shape, so give wider rows a sequence layout, and pass data that every block needs as a table"
              .formatted(
                  role == null ? "the range" : role.label((int) index),
                  text(axes, extents),
                  operands().isEmpty() ? "the range" : operands().getFirst().label(),
                  text(rank, shape)));
    }
  }

  private static String text(int rank, Axes extents) {
    return IntStream.range(3 - rank, 3)
        .mapToObj(axis -> Long.toString(extents.get(axis)))
        .collect(Collectors.joining(" x "));
  }
}
