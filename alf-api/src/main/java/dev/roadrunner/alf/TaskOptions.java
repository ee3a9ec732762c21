package dev.roadrunner.alf;

import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * What any task may have besides its streamed data. Builders are not thread-safe and never block.
 *
 * <p>A segment may be native, mapped or a Java array, but not confined to one thread. The caller
 * keeps it alive, and leaves it alone until the task has ended.
 *
 * @param <B> the builder's own type
 */
public interface TaskOptions<B extends TaskOptions<B>> {
  /** Names the task in errors. By default it is named after the kernel's class. */
  B named(String name);

  /**
   * Adds a table: data that every block may read whole. It must fit the local store, and is aligned
   * to 8 bytes at least.
   */
  B table(MemorySegment data);

  /**
   * Adds read-only data of any size that blocks may reach at random, as through the Cell's software
   * cache. It takes no room in the local store, and must not overlap an output.
   */
  B shared(MemorySegment data);

  /** Forces the buffering depth, in place of the deepest that suits. */
  B buffering(Buffering buffering);

  /**
   * Lets a handler decide about blocks that throw. To be able to undo a block, the runtime then
   * copies its {@code inOut} buffers, context and partial results before each call.
   */
  B onError(ErrorHandler handler);

  /**
   * Adds a listener for one kind of event. One that throws before the task's end fails the task.
   */
  B onEvent(TaskEvent event, Consumer<Task> listener);

  /** Reserves {@link WorkBlock#scratch() working space} in the local store. */
  B scratch(long bytes);

  /** Adds an integer parameter. A kernel call has at most 64 parameters. */
  B parameter(long value);

  /** Adds a floating-point parameter. */
  B parameter(double value);

  /** Adds a reduction, to be read with {@link Task#result}. */
  B reduce(Reduction<?> reduction);

  /**
   * Gives each SPE that joins the task a private copy of {@code data}, as it is once the
   * prerequisites have ended, and runs {@code setup} on that copy before the SPE's first block. On
   * success the copies are merged and stored in {@code data}.
   *
   * <p>Every copy starts from the same bytes, so a sum must start from zero. Which blocks share a
   * copy varies from run to run: for results that repeat, use a {@link Reduction}.
   */
  B context(MemorySegment data, Setup setup, Merge merge);

  /** As {@link #context(MemorySegment, Setup, Merge)}, with no setup. */
  default B context(MemorySegment data, Merge merge) {
    return context(data, _ -> {}, merge);
  }

  /**
   * Holds the task back until these have succeeded, and makes their writes visible to it. If one
   * fails or is cancelled, so is this task, once all of them have ended. They may belong to another
   * pool.
   */
  B after(Task... prerequisites);

  /**
   * Gathers {@link Task#statistics statistics}, at the cost of reading the clock for each block.
   */
  B measured();

  /** Fails the task if it has not ended this long after it was submitted. */
  B timeout(Duration limit);
}
