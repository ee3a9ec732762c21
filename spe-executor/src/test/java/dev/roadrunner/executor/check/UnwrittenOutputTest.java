package dev.roadrunner.executor.check;

import static dev.roadrunner.executor.check.Checked.FILL;
import static dev.roadrunner.executor.check.Checked.nextLine;
import static dev.roadrunner.executor.check.Checked.open;
import static dev.roadrunner.executor.check.Checked.report;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.TaskBuilder;
import dev.roadrunner.alf.TaskFailedException;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class UnwrittenOutputTest {
  @AutoClose private final Alf alf = open(3);

  @Test
  void theReportNamesTheBlockTheBytesAndTheLine() {
    SpeKernel offByOne =
        block -> block.out(0).asSlice(0, block.number() == 4 ? 72 : 80).fill((byte) 1);
    TaskBuilder task = alf.task(offByOne).named("short").grain(10);
    String line = nextLine();
    Task submitted = task.out(alf.allocate(JAVA_LONG, 100), JAVA_LONG).submit();
    assertThat(report(submitted))
        .contains("block 4 of task 'short' (submitted at " + line + "), on SPE ")
        .contains("bytes 72 to 79 of its out(0)", "elements 9 to 9", "8 of its 80 bytes");
  }

  @Test
  void theLowestFaultyBlockIsReportedThoughItRunsLast() {
    for (int attempt = 0; attempt < 10; attempt++) {
      CountDownLatch laterFault = new CountDownLatch(2);
      SpeKernel kernel =
          block -> {
            if (block.number() == 0) {
              laterFault.await();
            }
            if (block.number() == 0 || block.number() % 10 != 0) {
              FILL.compute(block);
            } else {
              laterFault.countDown();
            }
          };
      Task task = alf.task(kernel).out(alf.allocate(JAVA_LONG, 100), JAVA_LONG).grain(1).submit();
      assertThat(report(task)).startsWith("unwritten output: block 10 of");
      assertThat(catchThrowableOfType(TaskFailedException.class, task::await).block())
          .isEqualTo(10);
    }
  }

  @Test
  void aKernelThatWritesOtherRandomBytesOnEachCallIsNotAccused() {
    SpeKernel noise =
        block -> {
          byte[] bytes = new byte[(int) block.count()];
          ThreadLocalRandom.current().nextBytes(bytes);
          block.out(0).copyFrom(MemorySegment.ofArray(bytes));
        };
    Task task = alf.task(noise).out(alf.allocate(JAVA_BYTE, 1 << 22), JAVA_BYTE).submit();
    task.await();
    assertThat(task.state()).isEqualTo(Task.State.SUCCEEDED);
  }

  @Test
  void aKernelThatWritesThePoisonItselfEndsWithTheRightBits() {
    MemorySegment poisoned = alf.allocate(JAVA_LONG, 1000);
    Poison.PLAIN.fill(poisoned, 0);
    MemorySegment copy = alf.allocate(JAVA_LONG, 1000);
    long[] visits = new long[1000];
    long[] blocks = {0};
    Reduction.OfLong count = Reduction.sumOfLongs();
    Reduction.OfDouble ordered = Reduction.sumOfDoubles();
    AtomicInteger calls = new AtomicInteger();
    SpeKernel kernel =
        block -> {
          calls.incrementAndGet();
          block.out(0).copyFrom(block.in(0));
          for (long i = 0; i < block.count(); i++) {
            block.inOut(0).setAtIndex(JAVA_LONG, i, block.inOut(0).getAtIndex(JAVA_LONG, i) + 1);
          }
          block.context().set(JAVA_LONG, 0, block.context().get(JAVA_LONG, 0) + 1);
          count.add(block, block.count());
          ordered.add(block, 0.5);
        };
    Task task =
        alf.task(kernel)
            .in(poisoned, JAVA_LONG)
            .out(copy, JAVA_LONG)
            .inOut(MemorySegment.ofArray(visits), JAVA_LONG)
            .context(MemorySegment.ofArray(blocks), count::merge)
            .reduce(count)
            .reduce(ordered)
            .grain(10)
            .submit();
    assertThat(task.result(count)).isEqualTo(1000);
    assertThat(task.result(ordered)).isEqualTo(50);
    assertThat(copy.mismatch(poisoned)).isEqualTo(-1);
    assertThat(visits).containsOnly(1);
    assertThat(blocks).containsExactly(100);
    assertThat(calls).hasValue(200);
  }

  @Test
  void randomWideScalarsNeedOneCallABlock() {
    AtomicInteger calls = new AtomicInteger();
    SpeKernel copy =
        block -> {
          calls.incrementAndGet();
          block.out(0).copyFrom(block.in(0));
        };
    MemorySegment from = MemorySegment.ofArray(new SplittableRandom(1).ints(400_000).toArray());
    MemorySegment to = alf.allocate(JAVA_INT, 400_000);
    alf.task(copy).in(from, JAVA_INT).out(to, JAVA_INT).grain(4000).submit().await();
    assertThat(calls).hasValue(100);
  }

  @Test
  void addingToAnOutputOrToScratchIsFound() {
    SpeKernel ontoOut =
        block -> block.out(0).set(JAVA_DOUBLE, 0, block.out(0).get(JAVA_DOUBLE, 0) + 1);
    SpeKernel fromScratch =
        block -> block.out(0).set(JAVA_DOUBLE, 0, 2 * block.scratch().get(JAVA_DOUBLE, 8));
    for (SpeKernel kernel : List.of(ontoOut, fromScratch)) {
      MemorySegment result = alf.allocate(JAVA_DOUBLE, 1);
      assertThat(report(alf.task(kernel).out(result, JAVA_DOUBLE).scratch(64).submit()))
          .contains("bytes 0 to 7", "uninitialised");
    }
  }

  @Test
  void anExplicitBlockIsNamedWithItsLine() {
    MemorySegment data = alf.allocate(JAVA_LONG, 4);
    BlockQueue queue = alf.blocks(FILL).out(data, JAVA_LONG, 2).out(data, JAVA_LONG, 2).open();
    queue.writer().out(0, 0, 1).enqueue();
    String line = nextLine();
    queue.writer().out(0, 1, 1).out(1, 2, 2).enqueue();
    assertThat(report(queue.finish()))
        .contains("block 1 of", "enqueued at " + line, "bytes 0 to 15 of its out(1)");
  }

  @Test
  void aFaultInAQueueWaitsForASlowFirstBlock() {
    CountDownLatch lastBlock = new CountDownLatch(1);
    SpeKernel kernel =
        block -> {
          if (block.number() == 0) {
            lastBlock.await();
          } else if (block.number() == 49) {
            lastBlock.countDown();
          }
          if (block.number() != 30) {
            FILL.compute(block);
          }
        };
    BlockQueue queue =
        alf.blocks(kernel).out(alf.allocate(JAVA_LONG, 50), JAVA_LONG, 1).bundle(1).open();
    for (int i = 0; i < 50; i++) {
      queue.writer().out(0, i, 1).enqueue();
    }
    assertThat(report(queue.finish())).startsWith("unwritten output: block 30 of");
  }

  @Test
  void aKernelThatReturnsEarlyOnCancellationIsNotRunAgain() throws InterruptedException {
    CountDownLatch started = new CountDownLatch(1);
    AtomicInteger calls = new AtomicInteger();
    SpeKernel patient =
        block -> {
          calls.incrementAndGet();
          started.countDown();
          while (!block.isCancelled()) {
            Thread.sleep(1);
          }
        };
    Task task = alf.task(patient).out(alf.allocate(JAVA_LONG, 1), JAVA_LONG).submit();
    started.await();
    task.cancel();
    assertThatThrownBy(task::await).isInstanceOf(CancellationException.class);
    assertThat(calls).hasValue(1);
  }
}
