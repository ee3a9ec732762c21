package dev.roadrunner.executor.schedule;

import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.spi.Plan;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A checked plan, the memory behind its region numbers, and when it may run. */
public record Submission(
    Plan plan,
    List<MemorySegment> regions,
    List<Task> prerequisites,
    @Nullable Duration timeout,
    boolean measured) {}
