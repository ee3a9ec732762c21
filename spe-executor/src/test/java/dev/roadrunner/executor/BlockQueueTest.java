package dev.roadrunner.executor;

import static dev.roadrunner.executor.Fixtures.COPY;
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
import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.BlockWriter;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.TaskFailedException;
import dev.roadrunner.alf.WaitInterruptedException;
import dev.roadrunner.executor.Fixtures.Gate;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CyclicBarrier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BlockQueueTest {
  @Property(tries = 100, seed = "6")
  void listsGatherAndScatterInEntryOrder(
      @ForAll Mode mode, @ForAll @IntRange(min = 1, max = 300) int depth, @ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    long[] from = random.longs(1000).toArray();
    long[] to = new long[200_000];
    long[] expected = new long[to.length];
    try (Alf alf = open(mode, 3);
        BlockQueue queue =
            alf.blocks(COPY)
                .in(MemorySegment.ofArray(from), JAVA_LONG, 400)
                .out(MemorySegment.ofArray(to), JAVA_LONG, 400)
                .queueDepth(depth)
                .open()) {
      BlockWriter writer = queue.writer();
      for (int next = 0; next < to.length - 1000; writer.enqueue()) {
        for (int entries = random.nextInt(random.nextBoolean() ? 3 : 30); entries > 0; entries--) {
          int first = random.nextInt(900);
          int count = random.nextInt(5);
          int rows = 1 + random.nextInt(3);
          int stride = random.nextInt(8);
          int gap = random.nextInt(2);
          writer.in(0, first, count, rows, stride).out(0, next, count, rows, count + gap);
          for (int row = 0; row < rows; row++, next += count + gap) {
            System.arraycopy(from, first + row * stride, expected, next, count);
          }
        }
      }
      queue.finish().await();
    }
    assertThat(to).isEqualTo(expected);
  }

  @ParameterizedTest
  @EnumSource
  void blocksFromManyThreadsEachRunOnce(Mode mode) throws InterruptedException {
    int each = 50_000;
    Reduction.OfLong sum = Reduction.sumOfLongs();
    SpeKernel kernel =
        block -> {
          INCREMENT.compute(block);
          assertThat(block.doubleParameter(2)).isEqualTo(block.first() + 0.5);
          sum.add(block, block.longParameter(0) * block.longParameter(1));
        };
    try (Alf alf = open(mode, 4)) {
      MemorySegment data = alf.allocate(JAVA_LONG, 4L * each);
      BlockQueue queue =
          alf.blocks(kernel)
              .inOut(data, JAVA_LONG, 1)
              .parameter(2)
              .reduce(sum)
              .queueDepth(64)
              .open();
      List<Thread> feeders = new ArrayList<>();
      for (int t = 0; t < 4; t++) {
        long first = (long) t * each;
        Runnable feed =
            () -> {
              BlockWriter writer = queue.writer();
              for (long i = first; i < first + each; i++) {
                writer.inOut(0, i, 1).parameter(i).parameter(i + 0.5).enqueue();
              }
            };
        feeders.add((t % 2 == 0 ? Thread.ofVirtual() : Thread.ofPlatform()).start(feed));
      }
      for (Thread feeder : feeders) {
        feeder.join();
      }
      assertThat(queue.finish().result(sum)).isEqualTo(4L * each * (4L * each - 1));
      assertThat(data.toArray(JAVA_LONG)).containsOnly(1);
    }
  }

  @Test
  void aFullQueueHoldsTheFeederBack() throws InterruptedException {
    try (Alf alf = open(1);
        Gate gate = new Gate();
        BlockQueue queue = alf.blocks(gate.kernel()).queueDepth(5).open()) {
      BlockWriter writer = queue.writer();
      writer.enqueue();
      gate.awaitEntry();
      int accepted = 0;
      while (writer.tryEnqueue(Duration.ofMillis(20))) {
        accepted++;
      }
      assertThat(accepted).isEqualTo(5);
      Thread.currentThread().interrupt();
      assertThatThrownBy(writer::enqueue).isInstanceOf(WaitInterruptedException.class);
      assertThat(Thread.interrupted()).isTrue();
      gate.open();
      writer.enqueue();
      queue.finish().await();
      assertThat(queue.task().progress()).isEqualTo(new Task.Progress(7, 7));
    }
  }

  @Test
  void theWholeDepthWaitsHoweverLongTheLists() {
    try (Alf alf = open(1)) {
      BlockQueue first = alf.blocks(NOTHING).open();
      MemorySegment data = alf.allocate(JAVA_LONG, 100L * 4096);
      BlockQueue queue =
          alf.blocks(INCREMENT).inOut(data, JAVA_LONG, 50).after(first.task()).open();
      BlockWriter writer = queue.writer();
      for (long entry = 0; entry < 50L * 4096; entry++) {
        writer.inOut(0, 2 * entry, 1);
        assertThat(entry % 50 < 49 || writer.tryEnqueue(Duration.ZERO)).isTrue();
      }
      assertThat(writer.tryEnqueue(Duration.ZERO)).isFalse();
      first.finish();
      queue.finish().await();
      assertThat(LongStream.of(data.toArray(JAVA_LONG)).sum()).isEqualTo(50L * 4096);
    }
  }

  @Test
  void aQueueOfOneKeepsEverySpeBusy() {
    CyclicBarrier all = new CyclicBarrier(8);
    try (Alf alf = open(8)) {
      BlockQueue queue = alf.blocks(_ -> all.await()).queueDepth(1).open();
      for (int i = 0; i < 80; i++) {
        queue.writer().enqueue();
      }
      queue.finish().await();
      assertThat(queue.task().progress().done()).isEqualTo(80);
    }
  }

  @Test
  void aSlowBlockDoesNotStallTheQueue() throws InterruptedException {
    try (Alf alf = open(Mode.STAGED, 2);
        Gate gate = new Gate()) {
      SpeKernel firstIsSlow =
          block -> {
            if (block.number() == 0) {
              gate.pass();
            }
          };
      BlockQueue queue =
          alf.blocks(firstIsSlow).in(alf.allocate(JAVA_INT, 1), JAVA_INT, 1).queueDepth(16).open();
      BlockWriter writer = queue.writer();
      for (int i = 0; i < 1000; i++) {
        writer.in(0, 0, 1).enqueue();
      }
      until(() -> queue.task().progress().done() == 999);
      assertThat(queue.finish().state()).isEqualTo(Task.State.RUNNING);
    }
  }

  @Test
  void aFailureReachesABlockedFeeder() {
    SpeKernel failing =
        block -> {
          if (block.number() == 10) {
            throw new IOException("bad block");
          }
        };
    try (Alf alf = open(2);
        BlockQueue queue = alf.blocks(failing).queueDepth(2).open()) {
      BlockWriter writer = queue.writer();
      assertThatThrownBy(
              () -> {
                while (true) {
                  writer.enqueue();
                }
              })
          .isInstanceOf(TaskFailedException.class)
          .hasMessageContaining("block 10")
          .hasRootCauseMessage("bad block");
    }
  }

  @Test
  void onlyAFinishedQueueCanSucceed() {
    try (Alf alf = open(1)) {
      BlockQueue empty = alf.blocks(NOTHING).open();
      assertThatThrownBy(empty.task()::await).hasMessageContaining("call finish() first");
      assertThatThrownBy(() -> empty.task().await(Duration.ofMillis(1)))
          .hasMessageContaining("queue is not finished");
      empty.finish().await();
      empty.close();
      assertThat(empty.task().state()).isEqualTo(Task.State.SUCCEEDED);
      assertThatThrownBy(empty.writer()::enqueue).hasMessageContaining("is finished");

      BlockQueue half = alf.blocks(NOTHING).open();
      half.writer().enqueue();
      half.close();
      assertThatThrownBy(half.task()::await)
          .isInstanceOf(CancellationException.class)
          .hasMessageContaining("closed before finish()");
    }
  }

  @Test
  void badEntriesAreRefusedAndTheQueueGoesOn() {
    try (Alf alf = open(1)) {
      MemorySegment data = alf.allocate(JAVA_LONG, 100);
      BlockQueue queue =
          alf.blocks(INCREMENT).inOut(data, JAVA_LONG, 10).table(data.asSlice(400, 80)).open();
      BlockWriter writer = queue.writer();
      Map<String, Runnable> refusals =
          Map.of(
              "leaves the segment of 100", () -> writer.inOut(0, 95, 6),
              "leaves the segment", () -> writer.inOut(0, 0, 1, 5, 1L << 62),
              "leaves", () -> writer.inOut(0, Long.MAX_VALUE, Long.MAX_VALUE),
              "negative", () -> writer.inOut(0, -1, 1),
              "room for 4 more", () -> writer.inOut(0, 0, 6).inOut(0, 10, 5),
              "rows that overlap", () -> writer.inOut(0, 0, 2, 2, 1),
              "would write table(0)", () -> writer.inOut(0, 45, 6),
              "no buffer in(0)", () -> writer.in(0, 0, 1),
              "at most 64", () -> IntStream.range(0, 65).forEach(writer::parameter));
      refusals.forEach(
          (message, entry) ->
              assertThatThrownBy(entry::run)
                  .isInstanceOf(IllegalArgumentException.class)
                  .hasMessageContaining(message));
      writer.inOut(0, 49, 1, 2, 11).enqueue();
      queue.finish().await();
      assertThat(LongStream.range(0, 100).filter(i -> data.getAtIndex(JAVA_LONG, i) != 0))
          .containsExactly(49L, 60L);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aBlockMayMoveDataOverItself(Mode mode) {
    SpeKernel forwardCopy =
        block -> {
          for (long i = 0; i < block.count(); i++) {
            block.out(0).setAtIndex(JAVA_LONG, i, block.in(0).getAtIndex(JAVA_LONG, i));
          }
        };
    try (Alf alf = open(mode, 1)) {
      MemorySegment data = longs(alf, 1, 2, 3, 4);
      BlockQueue queue =
          alf.blocks(forwardCopy).out(data, JAVA_LONG, 3).in(data, JAVA_LONG, 3).open();
      queue.writer().in(0, 0, 3).out(0, 1, 3).enqueue();
      queue.finish().await();
      assertThat(data.toArray(JAVA_LONG)).containsExactly(1, 1, 2, 3);
    }
  }

  @Test
  void aDependencyCycleIsRefusedByName() {
    try (Alf alf = open(1)) {
      BlockQueue a = alf.blocks(NOTHING).named("a").open();
      Task b = alf.task(NOTHING).named("b").after(a.task()).submit();
      Task c = alf.task(NOTHING).named("c").after(b).submit();
      assertThatThrownBy(() -> a.after(c))
          .hasMessage(
              "dependency cycle: task 'a' would wait for task 'c', which waits for task 'b',"
                  + " which waits for task 'a'");
      assertThatThrownBy(() -> a.after(a.task())).hasMessageContaining("cycle");
      Task other = alf.task(NOTHING).submit();
      a.after(other).after(other).writer().enqueue();
      assertThatThrownBy(() -> a.after(other)).isInstanceOf(IllegalStateException.class);
      a.finish();
      c.await();
    }
  }

  @ParameterizedTest
  @EnumSource
  void blocksLeaveNoGarbage(Mode mode) {
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    int blocks = 1_000_000;
    try (Alf alf = open(mode, 2)) {
      MemorySegment data = alf.allocate(JAVA_LONG, 4);
      BlockQueue queue = alf.blocks(block -> block.in(0)).in(data, JAVA_LONG, 2).open();
      BlockWriter writer = queue.writer();
      long before = threads.getTotalThreadAllocatedBytes();
      for (int i = 0; i < blocks; i++) {
        writer.in(0, 0, 1).in(0, 2, 1).parameter(i).enqueue();
      }
      queue.finish().await();
      // The smallest object has 16 bytes; what is left is the ring as it grows.
      assertThat(threads.getTotalThreadAllocatedBytes() - before).isLessThan(4L * blocks);
    }
  }
}
