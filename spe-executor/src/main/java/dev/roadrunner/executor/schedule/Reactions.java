package dev.roadrunner.executor.schedule;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.ErrorHandler;
import dev.roadrunner.alf.TaskEvent;
import dev.roadrunner.alf.TaskFailedException;
import dev.roadrunner.executor.engine.BlockFailure;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** Calls a job's error handler, listeners and sync-point callbacks, each on the right thread. */
final class Reactions {
  private final Job job;
  private final Hooks hooks;
  private final Queue<TaskFailedException> skipped = new ConcurrentLinkedQueue<>();

  Reactions(Job job, Hooks hooks) {
    this.job = job;
    this.hooks = hooks;
  }

  /** Before the job can start. */
  void arm(@Nullable Contexts contexts) {
    if (hooks.wants(TaskEvent.READY)) {
      Runnable ready = () -> hooks.fire(TaskEvent.READY, job);
      job.pool.scheduler.mark(job, new SyncPoint(0, true, ready, new CompletableFuture<>()));
    }
    if (!hooks.listeners().isEmpty()) {
      job.whenEnded(
          () -> {
            int instances = contexts == null ? 0 : contexts.started();
            job.pool.callbacks.execute(() -> ended(instances));
          });
    }
  }

  private void ended(int instances) {
    for (int i = 0; i < instances; i++) {
      hooks.fireEach(TaskEvent.INSTANCE_END, job);
    }
    hooks.fireEach(job.failure == null ? TaskEvent.FINISHED : TaskEvent.DESTROYED, job);
  }

  void finalized() {
    try {
      hooks.fire(TaskEvent.FINALIZED, job);
    } catch (Throwable thrown) {
      job.stop(Failure.thrown(job, "in a listener", thrown));
    }
  }

  ErrorHandler.Policy recover(BlockFailure failure, int attempt) {
    var exception = (TaskFailedException) Failure.thrown(job, "", failure).toException(job);
    ErrorHandler.Policy policy;
    synchronized (job.pool.errorLock) {
      policy = requireNonNull(hooks.errors()).handle(exception, attempt);
    }
    if (requireNonNull(policy, "an error handler's answer") == ErrorHandler.Policy.SKIP) {
      skipped.add(exception);
    }
    return policy;
  }

  List<TaskFailedException> skipped() {
    return skipped.stream().sorted(Comparator.comparingLong(TaskFailedException::block)).toList();
  }

  /** Runs a mark's callback, during which its job cannot end, and lets the job go on. */
  static void pass(Job job, SyncPoint point) {
    Failure failure = null;
    job.inCallback = Thread.currentThread();
    try {
      point.callback().run();
    } catch (Throwable thrown) {
      failure = Failure.thrown(job, "in a callback", thrown);
    }
    job.inCallback = null;
    if (job.pool.scheduler.pass(job, failure)) {
      job.end(null);
    }
    if (failure == null) {
      point.passed().complete(null);
    } else {
      point.passed().completeExceptionally(failure.toException(job));
    }
  }
}
