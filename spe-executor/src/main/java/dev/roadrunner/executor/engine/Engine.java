package dev.roadrunner.executor.engine;

import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.executor.mfc.Mfc;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Runs blocks of plans. It has no threads: the scheduler lends each lane one thread at a time, and
 * orders one loan after the other.
 */
public interface Engine extends AutoCloseable {
  /** How many runs can go on at once. */
  int lanes();

  /**
   * Loads a task on a lane.
   *
   * @param regions the memory behind the plan's region numbers
   * @param decoration wraps the MFC that the task will use
   */
  Instance load(int lane, Plan plan, List<MemorySegment> regions, UnaryOperator<Mfc> decoration);

  @Override
  void close();
}
