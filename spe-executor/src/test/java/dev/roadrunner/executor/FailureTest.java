package dev.roadrunner.executor;

import static dev.roadrunner.executor.Fixtures.INCREMENT;
import static dev.roadrunner.executor.Fixtures.NOTHING;
import static dev.roadrunner.executor.Fixtures.open;
import static dev.roadrunner.executor.Fixtures.until;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.TaskFailedException;
import dev.roadrunner.alf.WaitInterruptedException;
import dev.roadrunner.alf.WaitTimeoutException;
import dev.roadrunner.executor.Fixtures.Gate;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FailureTest {
  @ParameterizedTest
  @EnumSource
  void aThrowingKernelFailsItsTaskAndDependentsOnly(Mode mode) {
    StackOverflowError cause = new StackOverflowError("deep");
    SpeKernel failing =
        block -> {
          if (block.number() == 7) {
            throw cause;
          }
        };
    try (Alf alf = open(mode, 2)) {
      MemorySegment x = alf.allocate(JAVA_LONG, 100);
      Task failed = alf.task(failing).named("first").in(x, JAVA_LONG).grain(10).submit();
      Task early = alf.task(INCREMENT).named("next").inOut(x, JAVA_LONG).after(failed).submit();
      assertThatThrownBy(failed::await)
          .hasMessage("task 'first' failed in block 7 (elements 70 to 79): " + cause)
          .isInstanceOfSatisfying(
              TaskFailedException.class, e -> assertThat(e.block()).isEqualTo(7))
          .hasCause(cause);
      Task late = alf.task(INCREMENT).inOut(x, JAVA_LONG).after(early).submit();
      for (Task dependent : List.of(early, late)) {
        assertThatThrownBy(dependent::await)
            .hasMessageContaining(
                "did not run, as it depends on task 'first', which failed in block 7")
            .hasCause(cause);
        assertThat(dependent.state()).isEqualTo(Task.State.FAILED);
      }
      alf.task(INCREMENT).inOut(x, JAVA_LONG).submit().await();
      assertThat(x.toArray(JAVA_LONG)).containsOnly(1);
    }
  }

  @ParameterizedTest
  @EnumSource
  void nothingWritesOnceAwaitHasThrown(Mode mode) throws InterruptedException {
    try (Alf alf = open(mode, 4)) {
      for (int round = 0; round < 60; round++) {
        long[] data = new long[4000];
        long fatal = round % 2 == 0 ? round : -1;
        SpeKernel slow =
            block -> {
              Thread.sleep(0, 50_000);
              Objects.checkIndex(block.number() == fatal ? 1 : 0, 1);
              INCREMENT.compute(block);
            };
        Task task = alf.task(slow).inOut(MemorySegment.ofArray(data), JAVA_LONG).grain(1).submit();
        if (fatal < 0) {
          until(() -> task.progress().done() > 0);
          task.cancel();
        }
        assertThatThrownBy(task::await)
            .isInstanceOf(fatal < 0 ? CancellationException.class : TaskFailedException.class);
        long[] atAwait = data.clone();
        Thread.sleep(2);
        assertThat(data).isEqualTo(atAwait);
      }
    }
  }

  @Test
  void cancellingWaitsForTheRunningBlockAndReachesALongChain() throws InterruptedException {
    try (Alf alf = open(1);
        Gate gate = new Gate()) {
      Task head = alf.task(gate.kernel()).named("head").range(100).submit();
      Task tail = head;
      for (int i = 0; i < 100_000; i++) {
        tail = alf.task(NOTHING).after(tail).submit();
      }
      gate.awaitEntry();
      assertThat(head.cancel()).isTrue();
      assertThat(head.cancel()).isFalse();
      assertThat(head.state()).isEqualTo(Task.State.RUNNING);
      assertThat(tail.state()).isEqualTo(Task.State.WAITING);
      gate.open();
      assertThatThrownBy(tail::await)
          .isInstanceOf(CancellationException.class)
          .hasMessageContaining("task 'head', which was cancelled");
      assertThat(head.progress().done()).isEqualTo(1);
    }
  }

  @Test
  void aDoomedTaskOutlastsItsOtherPrerequisites() throws InterruptedException {
    try (Alf alf = open(2);
        Gate gate = new Gate()) {
      Task writing = alf.task(gate.kernel()).submit();
      Task failing =
          alf.task(
                  _ -> {
                    throw new TimeoutException("its own");
                  })
              .submit();
      Task last = alf.task(NOTHING).after(writing, failing).submit();
      until(failing::isDone);
      assertThatThrownBy(() -> last.await(Duration.ofMillis(20)))
          .isInstanceOf(WaitTimeoutException.class);
      gate.open();
      assertThatThrownBy(last::await).hasMessageContaining("its own");
      assertThat(writing.isDone()).isTrue();
    }
  }

  @Test
  void cancellingAFinishedTaskChangesNothing() {
    try (Alf alf = open(1)) {
      Task task = alf.task(NOTHING).submit();
      task.await();
      assertThat(task.cancel()).isFalse();
      alf.task(NOTHING).after(task).submit().await();
      assertThat(task.state()).isEqualTo(Task.State.SUCCEEDED);
    }
  }

  @Test
  void aTimeoutFailsTheTaskAndALongKernelCanSeeIt() {
    SpeKernel endless =
        block -> {
          while (!block.isCancelled()) {
            Thread.sleep(1);
          }
        };
    try (Alf alf = open(1)) {
      Task task = alf.task(endless).timeout(Duration.ofMillis(30)).submit();
      assertThatThrownBy(task::await)
          .hasMessageContaining("did not end within its timeout of PT0.03S")
          .hasCauseInstanceOf(TimeoutException.class);
      alf.task(NOTHING).timeout(Duration.ofSeconds(Long.MAX_VALUE)).submit().await();
    }
  }

  @Test
  void aWaitThatRunsOutSaysWhyAndLeavesTheTask() throws InterruptedException {
    try (Alf alf = open(1);
        Gate gate = new Gate()) {
      Task slow = alf.task(gate.kernel()).named("slow").range(2).submit();
      gate.awaitEntry();
      Task dependent = alf.task(NOTHING).after(slow).submit();
      Task queued = alf.task(NOTHING).submit();
      Map.of(slow, "0 of 2 blocks", dependent, "waits for task 'slow'", queued, "a free SPE")
          .forEach(
              (task, reason) ->
                  assertThatThrownBy(() -> task.await(Duration.ZERO))
                      .isInstanceOf(WaitTimeoutException.class)
                      .hasMessageContaining(reason));
      Thread.currentThread().interrupt();
      assertThatThrownBy(slow::await).isInstanceOf(WaitInterruptedException.class);
      assertThat(Thread.interrupted()).isTrue();
      gate.open();
      dependent.await(Duration.ofSeconds(Long.MAX_VALUE));
    }
  }

  @Test
  void aKernelThatWaitsOnItsOwnPoolIsRefused() {
    try (Alf alf = open(1)) {
      List<SpeKernel> waiters =
          List.of(
              _ -> alf.task(NOTHING).submit().await(),
              _ -> alf.task(NOTHING).submit().await(Duration.ofDays(1)),
              _ -> alf.task(NOTHING).submit().future().get(),
              _ -> alf.task(NOTHING).submit().future().thenApply(Task::name).join(),
              _ -> close(alf),
              _ -> {
                try (BlockQueue queue = alf.blocks(NOTHING).queueDepth(1).open()) {
                  queue.writer().enqueue();
                  queue.writer().enqueue();
                }
              });
      // Often enough that the awaiting thread comes to run them too.
      for (int round = 0; round < 50; round++) {
        for (SpeKernel waiter : waiters) {
          assertThatThrownBy(() -> alf.task(waiter).submit().await())
              .hasCauseInstanceOf(IllegalStateException.class)
              .hasMessageContaining("a kernel cannot");
        }
      }
    }
  }

  private static void close(Alf alf) {
    alf.close();
  }

  @Test
  void aKernelsInterruptDoesNotReachTheNext() {
    try (Alf alf = open(1)) {
      Task rude = alf.task(_ -> Thread.currentThread().interrupt()).submit();
      Task next = alf.task(_ -> Thread.sleep(1)).after(rude).submit();
      assertThatCode(() -> next.await(Duration.ofSeconds(20))).doesNotThrowAnyException();
    }
  }

  @ParameterizedTest
  @EnumSource
  void dataClosedUnderATaskFailsIt(Mode mode) {
    try (Alf alf = open(mode, 1);
        Gate gate = new Gate()) {
      Task task;
      try (Arena arena = Arena.ofShared()) {
        Task first = alf.task(gate.kernel()).submit();
        task =
            alf.task(INCREMENT)
                .inOut(arena.allocate(JAVA_LONG, 99), JAVA_LONG)
                .after(first)
                .submit();
      }
      gate.open();
      assertThatThrownBy(task::await).hasCauseInstanceOf(IllegalStateException.class);
      alf.task(NOTHING).submit().await();
    }
  }

  @Test
  void futuresCompleteOffThePool() throws Exception {
    try (Alf alf = open(1);
        Gate gate = new Gate()) {
      Task first = alf.task(gate.kernel()).submit();
      Task failing = alf.task(block -> block.in(0)).after(first).submit();
      CompletableFuture<String> callbackThread =
          first
              .future()
              .thenApply(
                  _ -> {
                    alf.task(NOTHING).submit().await();
                    return Thread.currentThread().getName();
                  });
      CompletableFuture<Task> failed = failing.future();
      gate.open();
      until(callbackThread::isDone);
      assertThat(callbackThread.get()).isEqualTo("roadrunner-callback");
      assertThatThrownBy(failed::get).hasCauseInstanceOf(TaskFailedException.class);
      assertThat(first.future()).isCompletedWithValue(first);
    }
  }

  @Test
  void aCancelledFutureCompletesOnlyAfterTheWrites() throws InterruptedException {
    try (Alf alf = open(1);
        Gate gate = new Gate()) {
      Task running = alf.task(gate.kernel()).range(5).submit();
      gate.awaitEntry();
      CompletableFuture<Task> waiting = alf.task(NOTHING).after(running).submit().future();
      assertThat(waiting.cancel(true)).isTrue();
      assertThat(waiting).isCancelled();
      CompletableFuture<Task> future = running.future();
      assertThat(future.cancel(true)).isTrue();
      assertThat(future).isNotDone();
      gate.open();
      assertThatThrownBy(future::join).isInstanceOf(CancellationException.class);
      assertThat(running.state()).isEqualTo(Task.State.CANCELLED);
    }
  }
}
