package dev.roadrunner.executor.engine;

import dev.roadrunner.alf.ErrorHandler;
import java.lang.foreign.MemorySegment;

/**
 * Consecutive blocks that the scheduler has dealt to a lane. Until a block is claimed, the
 * scheduler may take it away again, with all that follow it.
 */
public interface Run {
  /** The number of the first block. */
  long first();

  /**
   * Whether the block is still in the run. If so, what {@link #describe} gave for it before is
   * intact.
   */
  boolean holds(long block);

  /** Takes the next block for good, or says that the run is over. */
  boolean claim(long block);

  /** Copies an explicit block's lists and parameters. Use them only if {@link #holds} agrees. */
  void describe(long block, Descriptor into);

  /** The number of the task's instance that this run belongs to. */
  int instance();

  /** That instance's context, to be loaded at the start of the run and saved at its end. */
  MemorySegment context();

  /** Asks the task's error handler about a block. Only for a recoverable plan. */
  ErrorHandler.Policy recover(BlockFailure failure, int attempt);

  /** Whether the task was cancelled or has failed. */
  boolean isStopping();

  /**
   * Hands over a copy of a partial result.
   *
   * @param level it covers the 2^level blocks from {@code firstBlock} on, unless it is order-free
   */
  void deliver(int reduction, long firstBlock, int level, MemorySegment partial);
}
