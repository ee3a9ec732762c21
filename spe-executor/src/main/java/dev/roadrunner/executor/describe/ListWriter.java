package dev.roadrunner.executor.describe;

import dev.roadrunner.alf.BlockWriter;
import dev.roadrunner.alf.CheckException;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Parameters;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.executor.engine.Descriptor;
import dev.roadrunner.executor.schedule.Feed;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Builds explicit blocks on the host, and enqueues them. */
final class ListWriter extends CheckedLists<BlockWriter> implements BlockWriter {
  private final Feed feed;
  private final Plan plan;
  private int parameters;

  ListWriter(Feed feed, Plan plan, List<MemorySegment> regions) {
    super(plan, regions);
    this.feed = feed;
    this.plan = plan;
  }

  @Override
  protected BlockWriter self() {
    return this;
  }

  @Override
  protected @Nullable String objection(Operand.Role role) {
    return plan.extras().lists() == null ? null : "this task builds its lists on the SPE";
  }

  @Override
  public BlockWriter parameter(long value) {
    return addParameter(Descriptor.LONG, value);
  }

  @Override
  public BlockWriter parameter(double value) {
    return addParameter(Descriptor.DOUBLE, Double.doubleToRawLongBits(value));
  }

  @Override
  public BlockWriter iterations(long count) {
    if (plan.extras().lists() == null) {
      throw refuse(
          "a multi-use block needs a task that builds its lists on the SPE: see lists(...)");
    }
    if (count < 1) {
      throw refuse("iterations must be at least 1, but is " + count);
    }
    descriptor().addParameter(Descriptor.ITERATIONS, count);
    return this;
  }

  @Override
  public void enqueue() {
    enqueue(Feed.FOREVER);
  }

  @Override
  public boolean tryEnqueue(Duration timeout) {
    return enqueue(Math.max(0, TimeUnit.NANOSECONDS.convert(timeout)));
  }

  private boolean enqueue(long nanos) {
    boolean taken;
    try {
      taken = feed.enqueue(descriptor(), nanos);
    } catch (CheckException refusal) {
      clear();
      throw refusal;
    }
    if (taken) {
      clear();
    }
    return taken;
  }

  private BlockWriter addParameter(long kind, long bits) {
    if (plan.parameters().count() + parameters++ >= Parameters.MAX) {
      throw refuse(Parameters.TOO_MANY);
    }
    descriptor().addParameter(kind, bits);
    return this;
  }

  @Override
  protected void clear() {
    super.clear();
    parameters = 0;
  }
}
