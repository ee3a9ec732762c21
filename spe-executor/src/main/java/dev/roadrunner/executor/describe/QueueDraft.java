package dev.roadrunner.executor.describe;

import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.BlockQueueBuilder;
import dev.roadrunner.alf.BlockWriter;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.spi.Ghost;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.alf.spi.Residents;
import dev.roadrunner.executor.schedule.Feed;
import dev.roadrunner.executor.schedule.Jobs;
import dev.roadrunner.executor.schedule.Submission;
import dev.roadrunner.executor.store.StoreBudget;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Builds a task of explicit work blocks. */
public final class QueueDraft extends Draft<BlockQueueBuilder> implements BlockQueueBuilder {
  private static final int MAX_QUEUE_DEPTH = 1 << 20;

  private int queueDepth = 4096;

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
    return add(Operand.Role.IN, data, element, capacity);
  }

  @Override
  public BlockQueueBuilder out(MemorySegment data, MemoryLayout element, long capacity) {
    return add(Operand.Role.OUT, data, element, capacity);
  }

  @Override
  public BlockQueueBuilder inOut(MemorySegment data, MemoryLayout element, long capacity) {
    return add(Operand.Role.IN_OUT, data, element, capacity);
  }

  private BlockQueueBuilder add(
      Operand.Role role, MemorySegment data, MemoryLayout element, long capacity) {
    Grid array = Grid.of(data, element);
    long bytes = StoreBudget.bytes((double) atLeast("capacity", capacity, 0), element.byteSize());
    addOperand(role, array, Ghost.NONE, bytes);
    return this;
  }

  @Override
  public BlockQueueBuilder queueDepth(int blocks) {
    if (blocks < 1 || blocks > MAX_QUEUE_DEPTH) {
      throw new IllegalArgumentException(
          "queueDepth must be from 1 to " + MAX_QUEUE_DEPTH + ", but is " + blocks);
    }
    queueDepth = blocks;
    return this;
  }

  @Override
  public BlockQueue open() {
    List<Operand> operands = List.copyOf(operands());
    Residents residents = residents();
    int depth =
        StoreBudget.depth(
            storeBytes - StoreBudget.residentBytes(residents), StoreBudget.setBytes(operands));
    if (depth == 0) {
      throw StoreBudget.overflow(
          "a block", operands, residents, storeBytes, "lower the buffers' capacities");
    }
    Submission task = submission(operands, null, residents, depth);
    Overlaps.requireNone(task.plan(), task.regions());
    Feed feed = jobs.open(task, queueDepth);
    return new OpenQueue(feed, task.plan(), task.regions());
  }

  private record OpenQueue(Feed feed, Plan plan, List<MemorySegment> regions)
      implements BlockQueue {
    @Override
    public BlockWriter writer() {
      return new ListWriter(feed, plan, regions);
    }

    @Override
    public Task task() {
      return feed.task();
    }

    @Override
    public BlockQueue after(Task prerequisite) {
      feed.after(prerequisite);
      return this;
    }

    @Override
    public Task finish() {
      feed.finish();
      return task();
    }

    @Override
    public void close() {
      feed.abandon();
    }
  }
}
