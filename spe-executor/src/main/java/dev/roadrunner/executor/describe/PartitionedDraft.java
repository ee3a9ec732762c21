package dev.roadrunner.executor.describe;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.Edge;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.Ragged;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.TaskBuilder;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Chain;
import dev.roadrunner.alf.spi.Ghost;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.alf.spi.RowCuts;
import dev.roadrunner.executor.fusion.Fusion;
import dev.roadrunner.executor.schedule.Jobs;
import dev.roadrunner.executor.schedule.Submission;
import dev.roadrunner.executor.tiling.Room;
import dev.roadrunner.executor.tiling.RowCutter;
import dev.roadrunner.executor.tiling.Tiler;
import dev.roadrunner.executor.tiling.WorkArea;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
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
  private @Nullable Ragged ragged;
  private @Nullable Repeat repeat;
  private @Nullable Grid firstInput;
  private @Nullable Grid lastOutput;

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
  public TaskBuilder in(Ragged rows, MemorySegment entries, MemoryLayout element) {
    return add(Operand.Role.IN, rows, Grid.of(entries, element));
  }

  @Override
  public TaskBuilder out(Grid grid) {
    lastOutput = grid;
    return add(Operand.Role.OUT, grid, Ghost.NONE);
  }

  @Override
  public TaskBuilder out(Ragged rows, MemorySegment entries, MemoryLayout element) {
    return add(Operand.Role.OUT, rows, Grid.of(entries, element));
  }

  @Override
  public TaskBuilder inOut(Grid grid) {
    return add(Operand.Role.IN_OUT, grid, Ghost.NONE);
  }

  @Override
  public TaskBuilder inOut(Ragged rows, MemorySegment entries, MemoryLayout element) {
    return add(Operand.Role.IN_OUT, rows, Grid.of(entries, element));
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
  public TaskBuilder repeat(long steps) {
    repeat = new Repeat(steps, null);
    return this;
  }

  @Override
  public TaskBuilder repeat(long steps, Grid spare) {
    repeat = new Repeat(steps, requireNonNull(spare, "spare"));
    return this;
  }

  @Override
  public Task submit() {
    if (grain.length > 1 && grain.length != rank) {
      throw new IllegalArgumentException(
          "grain has " + grain.length + " extents, but the data has " + rank + " axes");
    }
    if (ragged != null) {
      return submitRagged(ragged);
    }
    Room room = room(null);
    if (repeat == null && !(kernel instanceof Chain)) {
      Tiler.Choice tiles = choose(new Tiler(shape, operands(), room, WorkArea.NONE));
      return submit(submission(kernel, tiles, room, null));
    }
    Fusion fusion = new Fusion(kernel, shape, operands(), room, this::choose);
    if (repeat == null) {
      Fusion.Choice chain = fusion.once();
      return submit(submission(chain.kernel(), chain.tiles(), room, null));
    }
    repeat.requireFits(operands(), room.residents(), shape);
    Fusion.Choice steps = fusion.repeated(repeat.steps());
    return repeat.submit(
        jobs,
        submission(steps.kernel(), steps.tiles(), room, null),
        steps,
        operands().getFirst().ghost(),
        requireNonNull(firstInput),
        requireNonNull(lastOutput));
  }

  private Task submitRagged(Ragged rows) {
    if (repeat != null
        || kernel instanceof Chain
        || operands().stream().anyMatch(operand -> !operand.ghost().isEmpty())) {
      throw new IllegalArgumentException(
          "a task with ragged rows cannot be a chain, be repeated or have a ghost zone");
    }
    Room room = room(rows.starts());
    RowCutter.Choice choice =
        RowCutter.cut(rows, operands(), room, grain.length == 0 ? 0 : grain[0]);
    return submit(submission(kernel, choice.bounds(), room, choice.cuts()));
  }

  private Submission submission(
      SpeKernel computing, Tiler.Choice tiles, Room room, @Nullable RowCuts cuts) {
    Plan plan =
        plan(
            computing,
            tiles.operands(),
            tiles.tiling(),
            room.withWork(tiles.workBytes()),
            tiles.depth(),
            cuts,
            null);
    return submission(plan, ragged == null ? null : ragged.starts());
  }

  private Task submit(Submission task) {
    Overlaps.requireNone(task.plan(), task.regions());
    return jobs.submit(task);
  }

  private Tiler.Choice choose(Tiler tiler) {
    if (grain.length <= 1) {
      return grain.length == 0 ? tiler.automatic() : tiler.ofCells(grain[0]);
    }
    return tiler.exactly(Axes.of(1, grain));
  }

  private TaskBuilder add(Operand.Role role, Grid grid, Ghost ghost) {
    requireShape(role, grid.rank(), Operands.shape(grid));
    if (role == Operand.Role.IN && firstInput == null) {
      firstInput = grid;
    }
    addOperand(Operands.of(role, count(role), grid, ghost, 0, false, -1), grid.data());
    return this;
  }

  private TaskBuilder add(Operand.Role role, Ragged rows, Grid entries) {
    String label = role.label(count(role));
    if (ragged != null && !ragged.equals(rows)) {
      throw new IllegalArgumentException(label + " has other rows; a task has one Ragged");
    }
    long needed = rows.start(rows.rows());
    if (entries.extent(0) < needed) {
      throw new IllegalArgumentException(
          "%s has %d entries, but its rows end at %d".formatted(label, entries.extent(0), needed));
    }
    if (entries.data().maxByteAlignment() < entries.element().byteAlignment()) {
      throw new IllegalArgumentException(
          label + " is not aligned for " + entries.element() + ", as ragged data must be");
    }
    requireShape(role, 1, new Axes(1, 1, rows.rows()));
    ragged = rows;
    Grid used = entries.sub(rows.start(0), needed - rows.start(0));
    long size = entries.element().byteSize();
    MemorySegment region = entries.data().asSlice(used.origin() * size, used.extent(0) * size);
    addOperand(Operands.of(role, count(role), entries, Ghost.NONE, 0, true, -1), region);
    return this;
  }

  private void requireShape(Operand.@Nullable Role role, int axes, Axes extents) {
    if (rank == 0) {
      rank = axes;
      shape = extents;
    } else if (rank != axes || !shape.equals(extents)) {
      throw new IllegalArgumentException(
          "%s has %s elements, but %s has %s; all must have the same shape, so give wider rows a sequence layout, and pass data that every block needs as a table"
              .formatted(
                  role == null ? "the range" : role.label(count(role)),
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
