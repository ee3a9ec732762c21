package dev.roadrunner.executor.schedule;

import dev.roadrunner.alf.Task;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A future that a job's end completes. Neither it nor those derived from it let a kernel wait. */
final class TaskFuture<T> extends CompletableFuture<T> {
  private final Job job;
  private final boolean derived;

  private TaskFuture(Job job, boolean derived) {
    this.job = job;
    this.derived = derived;
  }

  static CompletableFuture<Task> of(Job job) {
    TaskFuture<Task> future = new TaskFuture<>(job, false);
    Runnable complete =
        () -> {
          RuntimeException exception = job.exception();
          if (exception == null) {
            future.complete(job);
          } else {
            future.completeExceptionally(exception);
          }
        };
    if (job.hasEnded()) {
      complete.run();
    } else {
      job.whenEnded(() -> job.pool.callbacks.execute(complete));
    }
    return future;
  }

  /** A future that something completes before the job ends, and that does not cancel the job. */
  static <T> CompletableFuture<T> before(Job job) {
    return new TaskFuture<>(job, true);
  }

  @Override
  public <U> CompletableFuture<U> newIncompleteFuture() {
    return new TaskFuture<>(job, true);
  }

  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    if (derived) {
      return super.cancel(mayInterruptIfRunning);
    }
    boolean stopping = !isDone() && job.cancel();
    if (stopping && job.hasEnded()) {
      return super.cancel(false);
    }
    return stopping || isCancelled();
  }

  @Override
  public T join() {
    refuseKernel();
    return super.join();
  }

  @Override
  public T get() throws InterruptedException, ExecutionException {
    refuseKernel();
    return super.get();
  }

  @Override
  public T get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    refuseKernel();
    return super.get(timeout, unit);
  }

  private void refuseKernel() {
    if (!job.hasEnded()) {
      Waits.refuseKernel(job);
    }
  }
}
