package dev.roadrunner.executor;

import static dev.roadrunner.executor.Fixtures.INCREMENT;
import static dev.roadrunner.executor.Fixtures.NOTHING;
import static dev.roadrunner.executor.Fixtures.open;
import static dev.roadrunner.executor.Fixtures.until;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.AlfException;
import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.BlockQueueBuilder;
import dev.roadrunner.alf.Buffering;
import dev.roadrunner.alf.ErrorHandler;
import dev.roadrunner.alf.ExitPolicy;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.TaskEvent;
import dev.roadrunner.alf.TaskFailedException;
import dev.roadrunner.executor.Fixtures.Gate;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Events, error handlers, exit policies and forced buffering. */
class HooksTest {
  @Test
  void eventsComeInOrderAndReadyMayWriteTheInput() throws InterruptedException {
    long[] data = new long[1];
    List<TaskEvent> seen = Collections.synchronizedList(new ArrayList<>());
    try (Alf alf = open(2)) {
      BlockQueue first = alf.blocks(NOTHING).open();
      BlockQueueBuilder builder =
          alf.blocks(INCREMENT)
              .inOut(MemorySegment.ofArray(data), JAVA_LONG, 1)
              .instances(2)
              .after(first.task());
      for (TaskEvent event : TaskEvent.values()) {
        builder.onEvent(event, _ -> seen.add(event));
      }
      BlockQueue queue = builder.onEvent(TaskEvent.READY, _ -> data[0] = 41).open();
      queue.writer().inOut(0, 0, 1).enqueue();
      queue.finish();
      assertThat(seen).containsExactly(TaskEvent.FINALIZED);
      first.finish();
      until(() -> seen.contains(TaskEvent.FINISHED));
    }
    assertThat(data).containsExactly(42);
    assertThat(seen.toString())
        .isEqualTo(
            "[FINALIZED, READY, INSTANCE_START, INSTANCE_START, INSTANCE_END, INSTANCE_END, FINISHED]");
  }

  @Test
  void theLastEventSeesTheResultOrTheFailure() throws Exception {
    Reduction.OfLong count = Reduction.sumOfLongs();
    CompletableFuture<Long> finished = new CompletableFuture<>();
    CompletableFuture<Task.State> destroyed = new CompletableFuture<>();
    try (Alf alf = open(2)) {
      alf.task(block -> count.add(block, block.count()))
          .range(99)
          .reduce(count)
          .onEvent(TaskEvent.FINISHED, task -> finished.complete(task.result(count)))
          .submit();
      alf.task(NOTHING)
          .onEvent(
              TaskEvent.READY,
              _ -> {
                throw new ArithmeticException();
              })
          .onEvent(TaskEvent.DESTROYED, task -> destroyed.complete(task.state()))
          .submit();
      assertThat(finished.get()).isEqualTo(99);
      assertThat(destroyed.get()).isEqualTo(Task.State.FAILED);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aRetriedBlockTakesEffectOnceAndASkippedOneNever(Mode mode) {
    long[] data = new long[1000];
    long[] out = new long[1000];
    long[] context = new long[1];
    Reduction.OfLong count = Reduction.sumOfLongs();
    AtomicIntegerArray calls = new AtomicIntegerArray(100);
    SpeKernel flaky =
        block -> {
          INCREMENT.compute(block);
          block.out(0).fill((byte) -1);
          count.add(block, block.count());
          block.context().set(JAVA_LONG, 0, block.context().get(JAVA_LONG, 0) + 1);
          if (block.number() == 7 || calls.incrementAndGet((int) block.number()) < 3) {
            throw new IOException("flaky");
          }
        };
    AtomicInteger inside = new AtomicInteger();
    ErrorHandler handler =
        (_, attempt) -> {
          assertThat(inside.incrementAndGet()).isEqualTo(1);
          LockSupport.parkNanos(1000);
          inside.decrementAndGet();
          return attempt < 5 ? ErrorHandler.Policy.RETRY : ErrorHandler.Policy.SKIP;
        };
    try (Alf alf = open(mode, 4)) {
      Task task =
          alf.task(flaky)
              .inOut(MemorySegment.ofArray(data), JAVA_LONG)
              .out(MemorySegment.ofArray(out), JAVA_LONG)
              .context(
                  MemorySegment.ofArray(context),
                  (into, from) ->
                      into.set(JAVA_LONG, 0, into.get(JAVA_LONG, 0) + from.get(JAVA_LONG, 0)))
              .reduce(count)
              .grain(10)
              .onError(handler)
              .submit();
      assertThat(task.result(count)).isEqualTo(990);
      assertThat(task.skipped()).extracting(TaskFailedException::block).containsExactly(7L);
    }
    assertThat(context).containsExactly(99);
    assertThat(data).isEqualTo(LongStream.range(0, 1000).map(i -> i / 10 == 7 ? 0 : 1).toArray());
    assertThat(out).isEqualTo(LongStream.of(data).map(value -> -value).toArray());
  }

  @Test
  void abortAnErrorOrACancellationEndsTheRetries() {
    try (Alf alf = open(1)) {
      SpeKernel failing = block -> block.in(0);
      SpeKernel fatal =
          _ -> {
            throw new InternalError("fatal");
          };
      ErrorHandler again = (_, _) -> ErrorHandler.Policy.RETRY;
      assertThatThrownBy(
              alf.task(failing).onError((_, _) -> ErrorHandler.Policy.ABORT).submit()::await)
          .hasCauseInstanceOf(IndexOutOfBoundsException.class);
      assertThatThrownBy(alf.task(fatal).onError(again).submit()::await)
          .hasRootCauseMessage("fatal");
      assertThatThrownBy(
              alf.task(failing).onError(again).timeout(Duration.ofMillis(20)).submit()::await)
          .hasCauseInstanceOf(TimeoutException.class);
    }
  }

  @Test
  void exitPoliciesDealWithUnfinishedTasks() throws InterruptedException {
    for (ExitPolicy policy : List.of(ExitPolicy.FORCE, ExitPolicy.WAIT)) {
      Alf alf = open(1);
      Gate gate = new Gate();
      alf.task(gate.kernel()).named("gated").range(5).submit();
      gate.awaitEntry();
      assertThatThrownBy(() -> alf.exit(ExitPolicy.TRY, Duration.ZERO))
          .hasMessage("the pool stays open for task 'gated'");
      if (policy == ExitPolicy.WAIT) {
        gate.open();
      }
      assertThat(alf.exit(policy, Duration.ofDays(1))).isEqualTo(policy == ExitPolicy.WAIT ? 0 : 5);
    }
    assertThat(open(1).exit(ExitPolicy.TRY, Duration.ZERO)).isZero();
  }

  @ParameterizedTest
  @CsvSource({"40, TRIPLE", "60, DOUBLE", "128, SINGLE"})
  void theDepthIsTheDeepestThatFits(int kilobytes, Buffering expected) {
    try (Alf alf = open(1)) {
      MemorySegment data = alf.allocate(JAVA_BYTE, 1);
      BlockQueueBuilder builder =
          alf.blocks(NOTHING)
              .in(data, JAVA_BYTE, kilobytes * 1024L)
              .out(data, JAVA_BYTE, kilobytes * 1024L);
      assertThat(builder.open().finish().buffering()).isEqualTo(expected);
      if (expected != Buffering.TRIPLE) {
        assertThatThrownBy(builder.buffering(Buffering.TRIPLE)::open)
            .hasMessageContainingAll("in(0) 3 x ", "force less buffering");
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void everyForcedDepthGivesTheSameResult(Buffering buffering) {
    try (Alf alf = open(Mode.STAGED, 2)) {
      MemorySegment data = alf.allocate(JAVA_LONG, 3_000_001);
      Task task = alf.task(INCREMENT).inOut(data, JAVA_LONG).buffering(buffering).submit();
      task.await();
      assertThat(task.buffering()).isEqualTo(buffering);
      assertThat(LongStream.of(data.toArray(JAVA_LONG)).distinct()).containsExactly(1L);
    }
  }

  @Test
  void callbacksMayWaitForOtherTasksButNotTheirOwn() {
    try (Alf alf = open(2)) {
      Consumer<Task> nested =
          _ -> alf.task(NOTHING).onEvent(TaskEvent.READY, _ -> {}).submit().await();
      List<Task> tasks =
          IntStream.range(0, 40)
              .mapToObj(_ -> alf.task(NOTHING).onEvent(TaskEvent.READY, nested).submit())
              .toList();
      tasks.forEach(Task::await);
      assertThatThrownBy(alf.task(NOTHING).onEvent(TaskEvent.READY, Task::await).submit()::await)
          .hasMessageContaining("the task waits for that callback");
    }
  }

  @Test
  void aFailingFinalizedListenerFailsEvenAnIdleQueue() throws InterruptedException {
    try (Alf alf = open(2)) {
      BlockQueue queue =
          alf.blocks(NOTHING)
              .onEvent(
                  TaskEvent.FINALIZED,
                  _ -> {
                    throw new ArithmeticException("late");
                  })
              .open();
      queue.writer().enqueue();
      until(() -> queue.task().progress().done() == 1);
      assertThatThrownBy(queue.finish()::await).hasRootCauseMessage("late");
    }
  }

  @Test
  void aHandlerNeverHidesAnInterruptOrTheKernelsException() {
    try (Alf alf = open(1)) {
      SpeKernel interrupted =
          _ -> {
            throw new InterruptedException();
          };
      Task skipping = alf.task(interrupted).onError((_, _) -> ErrorHandler.Policy.SKIP).submit();
      assertThatThrownBy(skipping::await).hasCauseInstanceOf(InterruptedException.class);
      Task undecided = alf.task(block -> block.in(0)).onError((_, _) -> null).submit();
      assertThat(catchThrowable(undecided::await).getCause().getSuppressed())
          .hasOnlyElementsOfType(IndexOutOfBoundsException.class)
          .hasSize(1);
    }
  }

  @Test
  void aSkippedMultiUseBlockStopsThere() {
    long[] out = new long[4];
    SpeKernel kernel =
        block -> block.out(0).set(JAVA_LONG, 0, block.count() + 10 / (2 - block.iteration()));
    try (Alf alf = open(1)) {
      BlockQueue queue =
          alf.blocks(kernel)
              .out(MemorySegment.ofArray(out), JAVA_LONG, 1)
              .lists((_, _) -> {}, (block, lists) -> lists.out(0, block.iteration(), 1))
              .onError((_, _) -> ErrorHandler.Policy.SKIP)
              .open();
      queue.writer().iterations(4).enqueue();
      queue.finish().await();
      assertThat(queue.task().skipped()).hasSize(1);
    }
    assertThat(out).containsExactly(6, 11, 0, 0);
  }

  @Test
  void exitPoliciesCoverSpePrograms() {
    Alf alf = Alf.builder().closeTimeout(Duration.ofDays(1)).open();
    alf.cell(1).spe(0).start((_, _) -> Thread.sleep(Duration.ofDays(1)), 0);
    assertThatThrownBy(() -> alf.exit(ExitPolicy.TRY, Duration.ZERO))
        .hasMessageContaining("running SPE program");
    assertThatThrownBy(() -> alf.exit(ExitPolicy.FORCE, Duration.ZERO))
        .isInstanceOf(AlfException.class);
  }
}
