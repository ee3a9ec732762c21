package dev.roadrunner.executor.describe;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.BlockWriter;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.executor.schedule.Feed;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A queue as its user sees it. */
record OpenQueue(Feed feed, Plan plan, List<MemorySegment> regions) implements BlockQueue {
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
  public CompletableFuture<Void> barrier(Runnable callback) {
    return feed.mark(true, requireNonNull(callback, "callback"));
  }

  @Override
  public CompletableFuture<Void> notifyPoint(Runnable callback) {
    return feed.mark(false, requireNonNull(callback, "callback"));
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
