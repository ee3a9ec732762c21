package dev.roadrunner.executor.describe;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.Buffering;
import dev.roadrunner.alf.ErrorHandler;
import dev.roadrunner.alf.Merge;
import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.Setup;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.TaskEvent;
import dev.roadrunner.alf.TaskOptions;
import dev.roadrunner.alf.spi.Extras;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Parameters;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.alf.spi.Residents;
import dev.roadrunner.alf.spi.RowCuts;
import dev.roadrunner.alf.spi.Tiling;
import dev.roadrunner.executor.schedule.Hooks;
import dev.roadrunner.executor.schedule.Jobs;
import dev.roadrunner.executor.schedule.Submission;
import dev.roadrunner.executor.tiling.Room;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the two kinds of builder share. Most tasks use few options, so lists start immutable. */
abstract class Draft<B extends TaskOptions<B>> implements TaskOptions<B> {
  final Jobs jobs;
  final SpeKernel kernel;
  private final int storeBytes;

  private @Nullable String name;
  private List<Operand> operands = List.of();
  private List<MemorySegment> streamed = List.of();
  private List<MemorySegment> tables = List.of();
  private List<MemorySegment> shared = List.of();
  private long scratchBytes;
  private int forcedDepth;
  private Hooks hooks = Hooks.NONE;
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

  @Override
  public final B shared(MemorySegment data) {
    shared = plus(shared, requireNonNull(data, "data"));
    return self();
  }

  @Override
  public final B buffering(Buffering buffering) {
    forcedDepth =
        switch (buffering) {
          case SINGLE -> 1;
          case DOUBLE -> 2;
          case TRIPLE -> 3;
        };
    return self();
  }

  @Override
  public final B onError(ErrorHandler handler) {
    hooks = new Hooks(requireNonNull(handler, "handler"), hooks.listeners());
    return self();
  }

  @Override
  public final B onEvent(TaskEvent event, Consumer<Task> listener) {
    var added =
        new Hooks.Listener(requireNonNull(event, "event"), requireNonNull(listener, "listener"));
    hooks =
        new Hooks(
            hooks.errors(), Stream.concat(hooks.listeners().stream(), Stream.of(added)).toList());
    return self();
  }

  /** How many operands have this role so far. */
  final int count(Operand.Role role) {
    int count = 0;
    for (int i = 0; i < operands.size(); i++) {
      count += operands.get(i).role() == role ? 1 : 0;
    }
    return count;
  }

  final void addOperand(Operand operand, MemorySegment region) {
    int at = Operand.countBefore(operands, operand.role()) + operand.index();
    operands = insert(operands, at, operand);
    streamed = insert(streamed, at, region);
  }

  final List<Operand> operands() {
    return operands;
  }

  /** The offsets of ragged rows, if there are any, become the last shared region. */
  final Room room(@Nullable MemorySegment rowStarts) {
    int sharedCount = shared.size() + (rowStarts == null ? 0 : 1);
    if (tables.isEmpty()
        && sharedCount == 0
        && scratchBytes == 0
        && reductions.isEmpty()
        && context == null) {
      return new Room(storeBytes, Residents.NONE, forcedDepth);
    }
    Long[] tableBytes = new Long[tables.size()];
    Arrays.setAll(tableBytes, i -> tables.get(i).byteSize());
    return new Room(
        storeBytes,
        new Residents(
            List.of(tableBytes), sharedCount, scratchBytes, List.copyOf(reductions), context),
        forcedDepth);
  }

  final Plan plan(
      SpeKernel computing,
      List<Operand> sized,
      @Nullable Tiling tiling,
      Residents residents,
      int depth,
      @Nullable RowCuts cuts,
      Extras.@Nullable SpeLists lists) {
    boolean recoverable = hooks.errors() != null;
    Extras extras =
        cuts == null && lists == null && !recoverable
            ? Extras.NONE
            : new Extras(cuts, lists, recoverable);
    return new Plan(name, computing, sized, tiling, residents, parameters, depth, extras);
  }

  /** Puts the memory behind a plan's region numbers, and checks that it is fit for use. */
  final Submission submission(Plan plan, @Nullable MemorySegment rowStarts) {
    List<MemorySegment> regions = streamed;
    if (plan.contextRegion() > streamed.size() || contextData != null) {
      regions = new ArrayList<>(streamed);
      regions.addAll(tables);
      regions.addAll(shared);
      if (rowStarts != null) {
        regions.add(rowStarts);
      }
      if (contextData != null) {
        regions.add(contextData);
      }
    }
    SegmentChecks.requireUsable(plan, regions);
    return new Submission(
        plan, List.copyOf(regions), List.copyOf(prerequisites), timeout, measured, hooks, null);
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
