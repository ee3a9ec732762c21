package dev.roadrunner.executor.check;

import static dev.roadrunner.executor.check.Checked.FILL;
import static dev.roadrunner.executor.check.Checked.NOTHING;
import static dev.roadrunner.executor.check.Checked.open;
import static dev.roadrunner.executor.check.Checked.report;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.Edge;
import dev.roadrunner.alf.ErrorHandler;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.Ragged;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The checks on tasks that use more than plain buffers. */
class TaskFeaturesTest {
  private static final SpeKernel COPY = block -> block.out(0).copyFrom(block.in(0));

  @AutoClose private final Alf alf = open(2);
  private final MemorySegment x = alf.allocate(JAVA_LONG, 1000);
  private final MemorySegment y = alf.allocate(JAVA_LONG, 1000);

  private static SpeKernel writingTheFirst(int bytes) {
    return block -> {
      for (long i = 0; i < block.count(); i++) {
        block.out(0).asSlice(16 * i, bytes).fill((byte) 1);
      }
    };
  }

  @Test
  void aStructsPaddingNeedNotBeWrittenButItsFieldsMust() {
    MemoryLayout struct =
        MemoryLayout.structLayout(JAVA_LONG, JAVA_BYTE, MemoryLayout.paddingLayout(7));
    alf.task(writingTheFirst(9)).out(x, struct).submit().await();
    assertThat(x.asSlice(9, 7).toArray(JAVA_BYTE)).containsOnly(0);
    assertThat(report(alf.task(writingTheFirst(8)).out(x, struct).submit()))
        .contains("bytes 8 to 8 of");
  }

  @Test
  void anOutputOverAnInputIsRestoredAndNeverPoisoned() {
    Poison.PLAIN.fill(x, 0);
    MemorySegment counts = alf.allocate(JAVA_LONG, 1);
    SpeKernel kernel =
        block -> {
          block.out(0).copyFrom(block.in(0));
          block.out(1).set(JAVA_LONG, 0, block.in(1).get(JAVA_LONG, 0) + 1);
        };
    BlockQueue queue =
        alf.blocks(kernel)
            .in(x, JAVA_LONG, 1)
            .in(counts, JAVA_LONG, 1)
            .out(y, JAVA_LONG, 1)
            .outOver(1, counts, JAVA_LONG, 1)
            .open();
    queue.writer().in(0, 0, 1).in(1, 0, 1).out(0, 0, 1).out(1, 0, 1).enqueue();
    queue.finish().await();
    assertThat(counts.get(JAVA_LONG, 0)).isEqualTo(1);
  }

  @Test
  void aStageOfAChainThatWritesNothingIsFound() {
    Task task = alf.task(NOTHING.then(COPY)).in(x, JAVA_LONG).out(y, JAVA_LONG).submit();
    assertThat(report(task)).startsWith("unwritten output: block 0");
  }

  @Test
  void aRepeatedStencilClaimsItsSpareAndIsCheckedInEveryPass() {
    MemorySegment spare = alf.allocate(JAVA_LONG, 1000);
    SpeKernel tiresAfterAWhile =
        block -> {
          for (long i = 0; i < block.count(); i++) {
            long steps = block.in(0).getAtIndex(JAVA_LONG, i + 1);
            if (steps < 900 || block.first() + i != 999) {
              block.out(0).setAtIndex(JAVA_LONG, i, steps + 1);
            }
          }
        };
    Task task =
        alf.task(tiresAfterAWhile)
            .in(Grid.of(x, JAVA_LONG), Edge.CLAMP, 1)
            .out(y, JAVA_LONG)
            .repeat(1000, Grid.of(spare, JAVA_LONG))
            .submit();
    assertThatThrownBy(() -> alf.task(NOTHING).in(spare, JAVA_LONG).submit())
        .hasMessageContaining("writes bytes 0 to 7999 of the segment of the spare grid");
    assertThat(report(task)).startsWith("unwritten output");
  }

  @Test
  void raggedOutputsAndSharedDataAreChecked() {
    MemorySegment entries = alf.allocate(JAVA_LONG, 100_010);
    Ragged rows = Ragged.of(MemorySegment.ofArray(new int[] {0, 5, 100_005, 100_010}), JAVA_INT);
    SpeKernel missesTheLongRowsEnd =
        block -> {
          long bytes = block.out(0).byteSize();
          block.out(0).asSlice(0, bytes > 1000 ? bytes - 8 : bytes).fill((byte) 1);
        };
    Task task = alf.task(missesTheLongRowsEnd).out(rows, entries, JAVA_LONG).shared(x).submit();
    assertThatThrownBy(() -> alf.task(FILL).out(x, JAVA_LONG).submit())
        .hasMessageContaining("of shared(0)");
    assertThat(report(task)).contains("; 8 of its");
  }

  @Test
  void anErrorHandlerNeverHearsOfAReport() {
    AtomicInteger calls = new AtomicInteger();
    AtomicInteger heard = new AtomicInteger();
    SpeKernel failsOnceAndThenIdles =
        _ -> {
          if (calls.getAndIncrement() == 0) {
            throw new IllegalStateException();
          }
        };
    ErrorHandler retry =
        (_, _) -> {
          heard.incrementAndGet();
          return ErrorHandler.Policy.RETRY;
        };
    Task task = alf.task(failsOnceAndThenIdles).out(x, JAVA_LONG).onError(retry).submit();
    assertThat(report(task)).startsWith("unwritten output: block 0");
    assertThat(heard).hasValue(1);
  }

  /** Each iteration reads one element of x and writes another, as the parameters say. */
  private BlockQueue selfListed() {
    return alf.blocks(block -> block.out(0).copyFrom(block.in(0)))
        .in(x, JAVA_LONG, 1)
        .out(x, JAVA_LONG, 4)
        .lists(
            (block, lists) -> lists.in(0, block.longParameter(0), 1),
            (block, lists) -> lists.out(0, block.longParameter(1), 1))
        .open();
  }

  @Test
  void blocksThatListThemselvesAreReportedInTheirOwnOrder() {
    for (int attempt = 0; attempt < 10; attempt++) {
      BlockQueue queue = selfListed();
      CountDownLatch enqueued = new CountDownLatch(1);
      queue.after(alf.task(_ -> enqueued.await()).submit());
      for (int i = 0; i < 400; i++) {
        queue
            .writer()
            .parameter(i > 0 && i % 100 == 0 ? 500 + i / 2 : i)
            .parameter(500 + i)
            .enqueue();
      }
      enqueued.countDown();
      assertThat(report(queue.finish()))
          .startsWith("overlapping blocks: block 100 of")
          .contains("reads bytes 4400 to 4407", "and block 50 of");
    }
  }

  @Test
  void iterationsAndBarriersOrderBlocksThatListThemselves() {
    x.set(JAVA_LONG, 0, 7);
    BlockQueue queue = selfListed();
    queue.writer().parameter(0).parameter(1).iterations(3).enqueue();
    CompletableFuture<Void> passed = queue.barrier(() -> {});
    queue.writer().parameter(1).parameter(2).enqueue();
    queue.finish().await();
    passed.join();
    assertThat(x.getAtIndex(JAVA_LONG, 2)).isEqualTo(7);
  }

  @Test
  void aBarrierSeparatesBlocksAndANotifyPointDoesNot() {
    BlockQueue queue = alf.blocks(FILL).out(x, JAVA_LONG, 10).open();
    queue.writer().out(0, 0, 10).enqueue();
    queue.barrier(() -> {}).join();
    alf.task(NOTHING).in(x, JAVA_LONG).submit().await();
    queue.writer().out(0, 5, 10).enqueue();
    queue.notifyPoint(() -> {}).join();
    assertThatThrownBy(() -> queue.writer().out(0, 0, 6).enqueue())
        .hasMessageContainingAll("overlapping blocks: block 2", "and block 1", "bytes 40 to 47");
    queue.finish().await();
  }
}
