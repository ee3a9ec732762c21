package dev.roadrunner.executor;

import static dev.roadrunner.executor.Fixtures.INCREMENT;
import static dev.roadrunner.executor.Fixtures.NOTHING;
import static dev.roadrunner.executor.Fixtures.longs;
import static dev.roadrunner.executor.Fixtures.open;
import static dev.roadrunner.executor.Fixtures.until;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.AlfException;
import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.BlockWriter;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.Task;
import dev.roadrunner.dacs.Accelerators;
import dev.roadrunner.executor.Fixtures.Gate;
import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LifecycleTest {
  private static List<Thread> poolThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("roadrunner"))
        .toList();
  }

  @Test
  void theDefaultsAreOneFastSpeForEachCore() {
    try (Alf alf = Alf.open()) {
      assertThat(alf.spes()).isEqualTo(Runtime.getRuntime().availableProcessors());
      assertThat(alf.mode()).isEqualTo(Mode.FAST);
      assertThat(alf.localStoreBytes()).isEqualTo(256 * 1024);
      MemorySegment x = alf.allocate(JAVA_LONG, 1000);
      assertThat(x.maxByteAlignment()).isGreaterThanOrEqualTo(128);
      assertThat(x.toArray(JAVA_LONG)).containsOnly(0);
    }
  }

  @Test
  void acceleratorsThatNoRuntimeOffersAreRefused() {
    assertThatThrownBy(Alf.builder().accelerators(Accelerators.processes(2))::open)
        .isInstanceOf(AlfException.class)
        .hasMessageContaining("no installed runtime offers Processes");
  }

  @Test
  void freeRefusesMemoryInUse() {
    try (Alf alf = open(1);
        Gate gate = new Gate()) {
      MemorySegment x = alf.allocate(JAVA_LONG, 100);
      Task first = alf.task(gate.kernel()).submit();
      Task user = alf.task(NOTHING).named("user").table(x.asSlice(8, 8)).after(first).submit();
      assertThatThrownBy(() -> alf.free(x))
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContaining("in use by task 'user'");
      gate.open();
      user.await();
      assertThatThrownBy(() -> alf.free(x.asSlice(8))).hasMessageContaining("slice");
      assertThatThrownBy(() -> alf.free(MemorySegment.ofArray(new int[1])))
          .hasMessageContaining("not allocated by this pool");
      alf.free(x);
      assertThat(x.scope().isAlive()).isFalse();
      assertThatThrownBy(() -> alf.free(x)).hasMessageContaining("already freed");
    }
  }

  @Test
  void closeFinishesWorkAndLeavesNothingBehind() {
    for (int round = 0; round < 100; round++) {
      long[] data = new long[10_000];
      AtomicReference<MemorySegment> localStore = new AtomicReference<>();
      Alf alf = open(Mode.STAGED, 1 + round % 8);
      MemorySegment allocated = alf.allocate(JAVA_LONG, 10);
      Task first = alf.task(block -> localStore.set(block.scratch())).scratch(8).submit();
      CompletableFuture<Task> future =
          alf.task(INCREMENT)
              .inOut(MemorySegment.ofArray(data), JAVA_LONG)
              .after(first)
              .timeout(Duration.ofHours(1))
              .submit()
              .future();
      BlockQueue unfinished = alf.blocks(NOTHING).open();
      alf.close();
      alf.close();
      assertThat(data).containsOnly(1);
      assertThat(future).isCompleted();
      assertThat(unfinished.task().state()).isEqualTo(Task.State.CANCELLED);
      assertThat(poolThreads()).isEmpty();
      assertThat(allocated.scope().isAlive()).isFalse();
      assertThat(localStore.get().scope().isAlive()).isFalse();
      assertThatThrownBy(alf.task(NOTHING)::submit).hasMessage("the pool is closed");
      assertThatThrownBy(() -> alf.allocate(JAVA_INT, 1)).hasMessage("the pool is closed");
    }
  }

  @Test
  void closeCancelsAndNamesWhatOutlastsItsTimeout() {
    Alf alf = Alf.builder().closeTimeout(Duration.ofMillis(20)).open();
    Task asleep = alf.task(_ -> Thread.sleep(Duration.ofDays(1))).named("asleep").submit();
    assertThatThrownBy(alf::close)
        .hasMessageContaining("close cancelled task 'asleep'")
        .hasMessageNotContaining("stuck");
    assertThat(asleep.state()).isEqualTo(Task.State.CANCELLED);
    assertThat(poolThreads()).isEmpty();
  }

  @Test
  void closeNamesAStuckKernel() throws InterruptedException {
    Semaphore release = new Semaphore(0);
    Alf alf = Alf.builder().spes(2).closeTimeout(Duration.ZERO).open();
    Task stuck = alf.task(_ -> release.acquireUninterruptibly()).named("deaf").submit();
    until(release::hasQueuedThreads);
    assertThatThrownBy(alf::close)
        .hasMessageContainingAll("the kernel of task 'deaf' is stuck in block 0", "Semaphore");
    release.release();
    assertThatThrownBy(stuck::await).isInstanceOf(CancellationException.class);
    until(() -> poolThreads().isEmpty());
  }

  @Test
  void callbacksFinishOffThePoolBeforeMemoryGoes() {
    for (int round = 0; round < 300; round++) {
      CompletableFuture<String> seen;
      try (Alf alf = open(2);
          Gate gate = new Gate()) {
        MemorySegment x = longs(alf, 7);
        seen =
            alf.task(gate.kernel())
                .submit()
                .future()
                .thenApply(_ -> Thread.currentThread().getName() + x.get(JAVA_LONG, 0));
      }
      assertThat(seen).isCompletedWithValue("roadrunner-callback7");
    }
  }

  @Test
  void aPoolDoesNotKeepEndedTasks() throws InterruptedException {
    try (Alf alf = open(1)) {
      WeakReference<Task> weak = new WeakReference<>(alf.blocks(NOTHING).open().finish());
      until(
          () -> {
            System.gc();
            return weak.refersTo(null);
          });
      assertThat(weak.get()).isNull();
    }
  }

  @Test
  void aCallbackMayCloseThePool() throws InterruptedException {
    Alf alf = open(2);
    Gate gate = new Gate();
    CompletableFuture<Void> closed = alf.task(gate.kernel()).submit().future().thenRun(alf::close);
    gate.open();
    until(() -> closed.isDone() && poolThreads().isEmpty());
    assertThat(closed).isCompleted();
  }

  @ParameterizedTest
  @EnumSource
  void anEndedTaskKeepsNoDataAlive(Mode mode) throws InterruptedException {
    try (Alf alf = open(mode, 2)) {
      long[] data = new long[1000];
      WeakReference<long[]> weak = new WeakReference<>(data);
      Task kept = alf.task(INCREMENT).inOut(MemorySegment.ofArray(data), JAVA_LONG).submit();
      kept.await();
      data = null;
      until(
          () -> {
            System.gc();
            return weak.refersTo(null);
          });
      assertThat(kept.isDone()).isTrue();
    }
  }

  @Test
  void anIdlePoolParksEveryThread() throws InterruptedException {
    try (Alf alf = open(8);
        BlockQueue open = alf.blocks(NOTHING).open()) {
      alf.task(NOTHING).range(100_000).submit().await();
      BlockWriter writer = open.writer();
      for (int i = 0; i < 100_000; i++) {
        writer.enqueue();
      }
      // Not even a timed wait: an idle pool has no reason to wake.
      until(() -> poolThreads().stream().allMatch(t -> t.getState() == Thread.State.WAITING));
      assertThat(poolThreads()).hasSize(8);
    }
  }
}
