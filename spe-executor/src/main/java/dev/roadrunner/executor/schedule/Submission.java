package dev.roadrunner.executor.schedule;

import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.executor.fusion.Passes;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A checked plan, the memory behind its region numbers, and when it may run.
 *
 * @param passes what really runs, if the task is a repeated stencil; the plan then gives their
 *     shape
 */
public record Submission(
    Plan plan,
    List<MemorySegment> regions,
    List<Task> prerequisites,
    @Nullable Duration timeout,
    boolean measured,
    Hooks hooks,
    @Nullable Passes passes) {
  /** A copy that runs in passes. */
  public Submission with(Passes repeated) {
    return new Submission(plan, regions, prerequisites, timeout, measured, hooks, repeated);
  }
}
