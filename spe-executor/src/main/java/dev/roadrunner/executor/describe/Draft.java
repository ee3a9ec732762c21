package dev.roadrunner.executor.describe;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.Merge;
import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.Setup;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.TaskOptions;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Ghost;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Parameters;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.alf.spi.Residents;
import dev.roadrunner.alf.spi.Tiling;
import dev.roadrunner.executor.schedule.Jobs;
import dev.roadrunner.executor.schedule.Submission;
import dev.roadrunner.executor.store.LocalStore;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the two kinds of builder share. Most tasks use few options, so lists start immutable. */
abstract class Draft<B extends TaskOptions<B>> implements TaskOptions<B> {
  /** Never started: a segment that it may access is not confined to another thread. */
  private static final Thread STRANGER = Thread.ofVirtual().unstarted(() -> {});

  final Jobs jobs;
  final int storeBytes;
  private final SpeKernel kernel;

  private @Nullable String name;
  private List<Operand> operands = List.of();
  private List<MemorySegment> streamed = List.of();
  private List<MemorySegment> tables = List.of();
  private long scratchBytes;
  private Parameters parameters = Parameters.NONE;
  private List<Reduction<?>> reductions = List.of();
  private Residents.@Nullable Context context;
  private @Nullable MemorySegment contextData;
  private List<Task> prerequisites = List.of();
  private @Nullable Duration timeout;
  private boolean measured;

  Draft(Jobs jobs, int storeBytes, SpeKernel kernel) {
    this.jobs = jobs;
    this.storeBytes = storeBytes;
    this.kernel = requireNonNull(kernel, "kernel");
  }

  abstract B self();

  @Override
  public final B named(String name) {
    this.name = requireNonNull(name, "name");
    return self();
  }

  @Override
  public final B table(MemorySegment data) {
    tables = plus(tables, requireNonNull(data, "data"));
    return self();
  }

  @Override
  public final B scratch(long bytes) {
    scratchBytes = atLeast("scratch", bytes, 0);
    return self();
  }

  @Override
  public final B parameter(long value) {
    parameters = parameters.plus(value, false);
    return self();
  }

  @Override
  public final B parameter(double value) {
    parameters = parameters.plus(Double.doubleToRawLongBits(value), true);
    return self();
  }

  @Override
  public final B reduce(Reduction<?> reduction) {
    if (reductions.contains(requireNonNull(reduction, "reduction"))) {
      throw new IllegalArgumentException("the task already has this reduction; make another one");
    }
    reductions = plus(reductions, reduction);
    return self();
  }

  @Override
  public final B context(MemorySegment data, Setup setup, Merge merge) {
    if (context != null) {
      throw new IllegalArgumentException("a task has one context; make it a struct to hold more");
    }
    context =
        new Residents.Context(
            data.byteSize(), requireNonNull(setup, "setup"), requireNonNull(merge, "merge"));
    contextData = data;
    return self();
  }

  @Override
  public final B after(Task... tasks) {
    for (Task task : tasks) {
      prerequisites = plus(prerequisites, Jobs.requireKnown(task));
    }
    return self();
  }

  @Override
  public final B timeout(Duration limit) {
    if (!limit.isPositive()) {
      throw new IllegalArgumentException("timeout must be positive, but is " + limit);
    }
    timeout = limit;
    return self();
  }

  @Override
  public final B measured() {
    measured = true;
    return self();
  }

  final void addOperand(Operand.Role role, Grid grid, Ghost ghost, long bufferBytes) {
    long size = grid.element().byteSize();
    long alignment = grid.element().byteAlignment();
    if (alignment > LocalStore.MAX_ALIGNMENT) {
      throw new IllegalArgumentException(
          "an element is aligned to at most %d bytes, but %s asks for %d"
              .formatted(LocalStore.MAX_ALIGNMENT, grid.element(), alignment));
    }
    int index = 0;
    for (int i = 0; i < operands.size(); i++) {
      index += operands.get(i).role() == role ? 1 : 0;
    }
    int rank = grid.rank();
    Axes strides =
        new Axes(
            rank > 2 ? grid.stride(0) * size : 0,
            rank > 1 ? grid.stride(rank - 2) * size : 0,
            grid.stride(rank - 1) * size);
    long origin = grid.origin() * size;
    int at = Operand.countBefore(operands, role) + index;
    operands =
        insert(
            operands,
            at,
            new Operand(role, index, size, alignment, origin, strides, ghost, bufferBytes));
    streamed = insert(streamed, at, grid.data());
  }

  final List<Operand> operands() {
    return operands;
  }

  final Residents residents() {
    if (tables.isEmpty() && scratchBytes == 0 && reductions.isEmpty() && context == null) {
      return Residents.NONE;
    }
    Long[] tableBytes = new Long[tables.size()];
    Arrays.setAll(tableBytes, i -> tables.get(i).byteSize());
    return new Residents(List.of(tableBytes), scratchBytes, List.copyOf(reductions), context);
  }

  /** Makes the plan, and checks that its segments are fit for use. */
  final Submission submission(
      List<Operand> sized, @Nullable Tiling tiling, Residents residents, int depth) {
    Plan plan = new Plan(name, kernel, sized, tiling, residents, parameters, depth);
    List<MemorySegment> regions = streamed;
    if (!tables.isEmpty() || contextData != null) {
      regions = new ArrayList<>(streamed);
      regions.addAll(tables);
      if (contextData != null) {
        regions.add(contextData);
      }
    }
    for (int i = 0; i < regions.size(); i++) {
      requireUsable(plan, i, regions.get(i));
    }
    return new Submission(
        plan, List.copyOf(regions), List.copyOf(prerequisites), timeout, measured);
  }

  private static void requireUsable(Plan plan, int region, MemorySegment data) {
    String fault;
    if (!data.scope().isAlive()) {
      fault = " is closed: it was freed, or its arena was closed";
    } else if (!data.isAccessibleBy(STRANGER)) {
      fault =
          " is confined to one thread, so SPEs cannot reach it;"
              + " allocate it with alf.allocate or Arena.ofShared()";
    } else if (data.isReadOnly() && plan.writes(region)) {
      fault = " is read-only, but the task writes it";
    } else {
      return;
    }
    throw new IllegalArgumentException(plan.label(region) + fault);
  }

  static long atLeast(String name, long value, long least) {
    if (value < least) {
      throw new IllegalArgumentException(name + " must be at least " + least + ", but is " + value);
    }
    return value;
  }

  private static <T> List<T> plus(List<T> list, T item) {
    return insert(list, list.size(), item);
  }

  /** Allocates no more than it must. Lists of up to two stay immutable. */
  private static <T> List<T> insert(List<T> list, int at, T item) {
    if (list.isEmpty()) {
      return List.of(item);
    }
    if (list.size() == 1) {
      return at == 0 ? List.of(item, list.get(0)) : List.of(list.get(0), item);
    }
    List<T> longer = list.size() == 2 ? new ArrayList<>(list) : list;
    longer.add(at, item);
    return longer;
  }
}
