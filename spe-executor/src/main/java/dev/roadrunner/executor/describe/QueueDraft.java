package dev.roadrunner.executor.describe;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.BlockQueueBuilder;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.ListMaker;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Chain;
import dev.roadrunner.alf.spi.Extras;
import dev.roadrunner.alf.spi.Ghost;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.executor.fusion.ChainLinks;
import dev.roadrunner.executor.schedule.Distribution;
import dev.roadrunner.executor.schedule.Feed;
import dev.roadrunner.executor.schedule.Jobs;
import dev.roadrunner.executor.schedule.Submission;
import dev.roadrunner.executor.store.LocalStore;
import dev.roadrunner.executor.store.StoreBudget;
import dev.roadrunner.executor.tiling.Room;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds a task of explicit work blocks. */
public final class QueueDraft extends Draft<BlockQueueBuilder> implements BlockQueueBuilder {
  private static final int MAX_QUEUE_DEPTH = 1 << 20;

  private int queueDepth = 4096;
  private int bundle = 1;
  private int instances;
  private boolean cyclic;
  private Extras.@Nullable SpeLists lists;

  /** Starts a description. */
  public QueueDraft(Jobs jobs, int storeBytes, SpeKernel kernel) {
    super(jobs, storeBytes, kernel);
  }

  @Override
  BlockQueueBuilder self() {
    return this;
  }

  @Override
  public BlockQueueBuilder in(MemorySegment data, MemoryLayout element, long capacity) {
    return add(Operand.Role.IN, data, element, capacity, -1);
  }

  @Override
  public BlockQueueBuilder out(MemorySegment data, MemoryLayout element, long capacity) {
    return add(Operand.Role.OUT, data, element, capacity, -1);
  }

  @Override
  public BlockQueueBuilder inOut(MemorySegment data, MemoryLayout element, long capacity) {
    return add(Operand.Role.IN_OUT, data, element, capacity, -1);
  }

  @Override
  public BlockQueueBuilder outOver(
      int input, MemorySegment data, MemoryLayout element, long capacity) {
    String fault;
    if (input < 0 || input >= count(Operand.Role.IN)) {
      fault = "has not been declared";
    } else if (operands().stream().anyMatch(operand -> operand.over() == input)) {
      fault = "already has an output over it";
    } else if (StoreBudget.bytes((double) capacity, element.byteSize())
            > operands().get(input).bufferBytes()
        || element.byteAlignment() > Math.max(LocalStore.LINE, operands().get(input).alignment())) {
      fault = "is too small, or less aligned";
    } else {
      return add(Operand.Role.OUT, data, element, capacity, input);
    }
    throw new IllegalArgumentException(
        "an output cannot lie over in(" + input + "), which " + fault);
  }

  private BlockQueueBuilder add(
      Operand.Role role, MemorySegment data, MemoryLayout element, long capacity, int over) {
    Grid array = Grid.of(data, element);
    long bytes = StoreBudget.bytes((double) atLeast("capacity", capacity, 0), element.byteSize());
    addOperand(Operands.of(role, count(role), array, Ghost.NONE, bytes, false, over), data);
    return this;
  }

  @Override
  public BlockQueueBuilder lists(ListMaker inputs, ListMaker outputs) {
    lists =
        new Extras.SpeLists(requireNonNull(inputs, "inputs"), requireNonNull(outputs, "outputs"));
    return this;
  }

  @Override
  public BlockQueueBuilder queueDepth(int blocks) {
    queueDepth = upTo("queueDepth", blocks, MAX_QUEUE_DEPTH);
    return this;
  }

  @Override
  public BlockQueueBuilder bundle(int blocks) {
    bundle = upTo("bundle", blocks, MAX_QUEUE_DEPTH);
    return this;
  }

  @Override
  public BlockQueueBuilder instances(int count) {
    instances = upTo("instances", count, jobs.lanes());
    return this;
  }

  @Override
  public BlockQueueBuilder cyclic() {
    cyclic = true;
    return this;
  }

  private static int upTo(String name, int value, int most) {
    if (value < 1 || value > most) {
      throw new IllegalArgumentException(name + " must be from 1 to " + most + ", but is " + value);
    }
    return value;
  }

  @Override
  public BlockQueue open() {
    if (cyclic && instances == 0) {
      throw new IllegalArgumentException("cyclic() needs a fixed number of instances(...)");
    }
    List<Operand> operands = List.copyOf(operands());
    Room room = room(null);
    if (lists != null) {
      if (room.minDepth() > 1) {
        throw new IllegalArgumentException(
            "a task with lists(...) is single-buffered, as its lists may depend on the last result");
      }
      room = new Room(room.storeBytes(), room.residents(), 1);
    }
    SpeKernel computing = kernel;
    long workBytes = 0;
    if (kernel instanceof Chain chain) {
      ChainLinks links = ChainLinks.of(chain, operands);
      Operand first = operands.isEmpty() ? null : operands.getFirst();
      Axes most = new Axes(1, 1, first == null ? 1 : first.bufferBytes() / first.elementBytes());
      computing = links.kernel(most, room.residents().scratchBytes());
      workBytes = links.bytes(most);
    }
    int depth = room.depth(operands, workBytes);
    if (depth == 0) {
      throw room.overflow("a block", operands, workBytes, "lower the buffers' capacities");
    }
    Submission task =
        submission(
            plan(computing, operands, null, room.withWork(workBytes), depth, null, lists), null);
    Overlaps.requireNone(task.plan(), task.regions());
    // A bundle is dealt only when it is whole, so the queue must hold one for each instance.
    long bundles = Math.min((long) bundle * Math.max(1, instances), MAX_QUEUE_DEPTH);
    Feed feed =
        jobs.open(
            task, (int) Math.max(queueDepth, bundles), new Distribution(bundle, instances, cyclic));
    return new OpenQueue(feed, task.plan(), task.regions());
  }
}
