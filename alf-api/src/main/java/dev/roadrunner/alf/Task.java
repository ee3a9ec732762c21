package dev.roadrunner.alf;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;

/**
 * A submitted task. Every method is thread-safe. Once a task has ended, in any way, it writes
 * nothing more, and its writes are visible to each thread that has seen it end. After a failure or
 * cancellation, outputs are partly written.
 */
public interface Task {
  /** Where a task stands. The last three are final. */
  enum State {
    /** No block has started. */
    WAITING,
    /** Blocks have started, and some may still be running. */
    RUNNING,
    /** Every block ran. */
    SUCCEEDED,
    /** Its kernel threw, its timeout passed, or a prerequisite failed. */
    FAILED,
    /** It or a prerequisite was cancelled. */
    CANCELLED
  }

  /**
   * A count of blocks.
   *
   * @param done those whose kernel has returned
   * @param total all of them; for an unfinished queue, those enqueued so far
   */
  record Progress(long done, long total) {
    /** The share that is done, from 0 to 1; 1 if there are no blocks. */
    public double fraction() {
      return total == 0 ? 1 : (double) done / total;
    }
  }

  /**
   * Waits for the task to end. If its kernel's blocks were short the last time it ran, the calling
   * thread may stand in for an idle SPE meanwhile, and the kernel then sees that thread's
   * interrupts.
   *
   * @throws TaskFailedException if it failed
   * @throws CancellationException if it was cancelled
   * @throws WaitInterruptedException if the thread is interrupted; the task goes on
   * @throws IllegalStateException if the wait might never end: the caller is a kernel of the same
   *     pool, or the task's {@link BlockQueue} is not finished
   */
  void await();

  /**
   * As {@link #await()}, but never runs a kernel, and may be used on an unfinished queue.
   *
   * @throws WaitTimeoutException if the task has not ended in time; the task goes on
   */
  void await(Duration timeout);

  /** Waits as {@link #await()} does, and returns the result of one of the task's reductions. */
  <R> R result(Reduction<R> reduction);

  /**
   * Asks the task to stop, without waiting. Running blocks finish, no more start, and dependents
   * are cancelled too. Its prerequisites go on.
   *
   * @return false if it was already ending or had ended
   */
  boolean cancel();

  /** Where the task stands now. */
  State state();

  /** Whether the task has ended, in any way. */
  boolean isDone();

  /** How far the task has come. */
  Progress progress();

  /**
   * What the task has done on each SPE. It does not wait, and is complete once the task has ended.
   *
   * @throws IllegalStateException unless the task is {@link TaskOptions#measured measured}
   */
  Statistics statistics();

  /** The buffering depth that the task has. */
  Buffering buffering();

  /** The failures that an {@link ErrorHandler} has skipped so far, in block order. */
  List<TaskFailedException> skipped();

  /** The name that errors use. */
  String name();

  /**
   * A new future that completes with this task once it has ended, and never on an SPE. Cancelling
   * the future cancels the task. Unlike most futures, it may then not be done yet: it completes as
   * cancelled when the task's writes have stopped.
   */
  CompletableFuture<Task> future();
}
