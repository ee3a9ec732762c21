package dev.roadrunner.executor;

import static dev.roadrunner.executor.Fixtures.INCREMENT;
import static dev.roadrunner.executor.Fixtures.NOTHING;
import static dev.roadrunner.executor.Fixtures.open;
import static dev.roadrunner.executor.Fixtures.until;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.BlockWriter;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.WaitInterruptedException;
import dev.roadrunner.executor.Fixtures.Gate;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReference;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SchedulingTest {
  @ParameterizedTest
  @EnumSource
  void idleSpesTakeEveryBlockBehindASlowOne(Mode mode) throws InterruptedException {
    try (Alf alf = open(mode, 2);
        Gate gate = new Gate()) {
      SpeKernel oneIsSlow =
          block -> {
            if (block.number() == 103) {
              gate.pass();
            }
          };
      Task task = alf.task(oneIsSlow).in(alf.allocate(JAVA_INT, 500), JAVA_INT).grain(1).submit();
      until(() -> task.progress().done() == 499);
      assertThat(task.state()).isEqualTo(Task.State.RUNNING);
    }
  }

  @Test
  void allSpesRunAtOnceAndNoMore() {
    int spes = 8;
    CyclicBarrier all = new CyclicBarrier(spes);
    AtomicIntegerArray busy = new AtomicIntegerArray(spes);
    SpeKernel exclusive =
        block -> {
          assertThat(busy.getAndSet(block.spe(), 1)).isZero();
          if (block.longParameter(0) == 1) {
            all.await();
          }
          busy.set(block.spe(), 0);
        };
    try (Alf alf = open(spes)) {
      for (int round = 0; round < 2000; round++) {
        alf.task(exclusive).range(spes).parameter(round % 100 == 0 ? 1 : 0).submit().await();
      }
    }
  }

  @Test
  void aSmallTaskOvertakesAHugeOne() {
    try (Alf alf = open(1)) {
      Task huge = alf.task(NOTHING).range(Long.MAX_VALUE).grain(1).submit();
      Task rival = alf.task(NOTHING).range(Long.MAX_VALUE).grain(1).submit();
      for (int i = 0; i < 100; i++) {
        alf.task(NOTHING).range(1000).submit().await();
      }
      assertThat(huge.progress().done()).isPositive();
      assertThat(rival.progress().done()).isPositive();
      assertThat(huge.cancel() && rival.cancel()).isTrue();
    }
  }

  @Test
  void aHelpingCallerMakesWayForOtherTasks() throws InterruptedException {
    try (Alf alf = open(1)) {
      for (int i = 0; i < 50; i++) {
        alf.task(NOTHING).range(100).submit().await();
      }
      AtomicReference<Task> huge = new AtomicReference<>();
      AtomicReference<Throwable> thrown = new AtomicReference<>();
      Thread caller =
          Thread.ofPlatform()
              .start(
                  () -> {
                    huge.set(alf.task(NOTHING).range(Long.MAX_VALUE).grain(1).submit());
                    thrown.set(catchThrowable(huge.get()::await));
                  });
      until(() -> huge.get() != null && huge.get().progress().done() > 0);
      alf.task(NOTHING).submit().await(Duration.ofSeconds(20));
      caller.interrupt();
      caller.join();
      assertThat(thrown.get()).isInstanceOf(WaitInterruptedException.class);
      assertThat(huge.get().cancel()).isTrue();
    }
  }

  @Test
  void aTimedWaitNeverRunsAKernel() {
    Set<Thread> carriers = ConcurrentHashMap.newKeySet();
    SpeKernel note = _ -> carriers.add(Thread.currentThread());
    try (Alf alf = open(2)) {
      for (int i = 0; i < 2000; i++) {
        alf.task(note).range(32).submit().await(Duration.ofSeconds(20));
      }
    }
    assertThat(carriers).doesNotContain(Thread.currentThread()).allMatch(Thread::isDaemon);
  }

  @Property(tries = 40, seed = "7")
  void everyTaskOfARandomGraphSeesItsPrerequisites(
      @ForAll Mode mode, @ForAll @IntRange(min = 1, max = 6) int spes, @ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    SpeKernel add =
        block -> {
          for (long i = 0; i < block.count(); i++) {
            long sum = block.in(0).getAtIndex(JAVA_LONG, i) + block.in(1).getAtIndex(JAVA_LONG, i);
            block.out(0).setAtIndex(JAVA_LONG, i, sum);
          }
        };
    try (Alf alf = open(mode, spes);
        Alf other = open(mode, 1)) {
      long[][] values = new long[200][300];
      long[] expected = new long[values.length];
      Arrays.fill(values[0], 1);
      expected[0] = 1;
      List<Task> tasks = new ArrayList<>(List.of(alf.task(NOTHING).submit()));
      for (int i = 1; i < values.length; i++) {
        int a = random.nextInt(i);
        int b = random.nextInt(i);
        expected[i] = expected[a] + expected[b];
        tasks.add(
            (random.nextInt(8) == 0 ? other : alf)
                .task(add)
                .in(MemorySegment.ofArray(values[a]), JAVA_LONG)
                .in(MemorySegment.ofArray(values[b]), JAVA_LONG)
                .out(MemorySegment.ofArray(values[i]), JAVA_LONG)
                .after(tasks.get(a), tasks.get(b))
                .submit());
      }
      for (int i = values.length - 1; i > 0; i--) {
        tasks.get(i).await();
        assertThat(values[i]).containsOnly(expected[i]);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void manyThreadsSubmitAtOnce(Mode mode) throws Exception {
    try (Alf alf = open(mode, 3);
        ExecutorService virtual = Executors.newVirtualThreadPerTaskExecutor();
        ExecutorService platform = Executors.newFixedThreadPool(6)) {
      List<Future<long[]>> clients = new ArrayList<>();
      for (int client = 0; client < 300; client++) {
        long[] data = new long[1 + client * 7];
        Callable<long[]> work =
            () -> {
              for (int round = 0; round < 50; round++) {
                alf.task(INCREMENT).inOut(MemorySegment.ofArray(data), JAVA_LONG).submit().await();
              }
              return data;
            };
        clients.add((client % 3 == 0 ? platform : virtual).submit(work));
      }
      for (Future<long[]> client : clients) {
        assertThat(client.get()).containsOnly(50);
      }
    }
  }

  @Test
  void noWakeUpIsLostWhileWorkersFallAsleep() {
    SplittableRandom random = new SplittableRandom(8);
    try (Alf alf = open(3);
        BlockQueue queue = alf.blocks(NOTHING).open()) {
      BlockWriter writer = queue.writer();
      for (int round = 1; round <= 8000; round++) {
        long resume = System.nanoTime() + random.nextInt(1 << random.nextInt(19));
        while (System.nanoTime() - resume < 0) {
          Thread.onSpinWait();
        }
        if (round % 2 == 0) {
          alf.task(NOTHING).range(random.nextInt(4)).submit().await(Duration.ofSeconds(20));
        } else {
          writer.enqueue();
          while (queue.task().progress().done() < (round + 1) / 2) {
            Thread.onSpinWait();
          }
        }
      }
      assertThat(queue.finish().progress().done()).isEqualTo(4000);
    }
  }
}
