package dev.roadrunner.executor.schedule;

import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.TaskFailedException;
import dev.roadrunner.executor.engine.BlockFailure;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Why a job stopped early.
 *
 * @param origin the job where it began; for a dependent, one of its prerequisites
 * @param reason what follows that job's name in a message
 */
record Failure(Task.State state, Job origin, String reason, long block, @Nullable Throwable cause) {
  static Failure cancelled(Job job, String detail) {
    return new Failure(Task.State.CANCELLED, job, "was cancelled" + detail, -1, null);
  }

  static Failure timedOut(Job job, Duration limit) {
    String reason = "did not end within its timeout of " + limit;
    return new Failure(Task.State.FAILED, job, reason, -1, new TimeoutException(reason));
  }

  static Failure thrown(Job job, String where, Throwable thrown) {
    return thrown instanceof BlockFailure blamed
        ? new Failure(
            Task.State.FAILED,
            job,
            "failed in " + blamed.getMessage(),
            blamed.block(),
            blamed.getCause())
        : new Failure(Task.State.FAILED, job, "failed " + where, -1, thrown);
  }

  /** A new exception, so that its stack trace is the waiter's. */
  RuntimeException toException(Job job) {
    boolean own = job.equals(origin);
    String message =
        (own ? "" : job + " did not run, as it depends on ")
            + origin
            + (own ? " " : ", which ")
            + reason
            + (cause == null || reason.equals(cause.getMessage()) ? "" : ": " + cause);
    return state == Task.State.CANCELLED
        ? new CancellationException(message)
        : new TaskFailedException(message, own ? block : -1, cause);
  }
}
