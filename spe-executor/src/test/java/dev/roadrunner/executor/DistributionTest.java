package dev.roadrunner.executor;

import static dev.roadrunner.executor.Fixtures.INCREMENT;
import static dev.roadrunner.executor.Fixtures.NOTHING;
import static dev.roadrunner.executor.Fixtures.open;
import static dev.roadrunner.executor.Fixtures.until;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.BlockQueueBuilder;
import dev.roadrunner.alf.BlockWriter;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.executor.Fixtures.Gate;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Instances, bundles and sync points. */
class DistributionTest {
  @Property(tries = 80, seed = "23")
  void bundlesKeepTheirOrderOnOneInstance(
      @ForAll @IntRange(max = 4) int instances,
      @ForAll boolean cyclic,
      @ForAll @IntRange(min = 1, max = 9) int bundle,
      @ForAll @IntRange(max = 500) int blocks) {
    int[] instanceOf = new int[blocks];
    AtomicInteger setUps = new AtomicInteger();
    SpeKernel kernel =
        block -> {
          assertThat(setUps.get()).isGreaterThanOrEqualTo(instances);
          if (block.number() % bundle != 0) {
            assertThat(block.context().get(JAVA_LONG, 0)).isEqualTo(block.number() - 1);
          }
          block.context().set(JAVA_LONG, 0, block.number());
          instanceOf[(int) block.number()] = block.instance();
        };
    try (Alf alf = open(4)) {
      BlockQueueBuilder builder =
          alf.blocks(kernel)
              .context(
                  MemorySegment.ofArray(new long[1]), _ -> setUps.incrementAndGet(), (_, _) -> {})
              .bundle(bundle)
              .queueDepth(3);
      if (instances > 0) {
        builder = cyclic ? builder.instances(instances).cyclic() : builder.instances(instances);
      }
      BlockQueue queue = builder.open();
      BlockWriter writer = queue.writer();
      IntStream.range(0, blocks).forEach(_ -> writer.enqueue());
      queue.finish().await();
      assertThat(queue.task().progress()).isEqualTo(new Task.Progress(blocks, blocks));
    }
    for (int block = 0; block < blocks; block++) {
      int expected =
          cyclic && instances > 0
              ? block / bundle % instances
              : instanceOf[block / bundle * bundle];
      assertThat(instanceOf[block]).isEqualTo(expected).isLessThan(instances > 0 ? instances : 4);
    }
  }

  @Test
  void impossibleDistributionsAreRefused() {
    try (Alf alf = open(2)) {
      assertThatThrownBy(alf.blocks(NOTHING).cyclic()::open).hasMessageContaining("fixed number");
      assertThatThrownBy(() -> alf.blocks(NOTHING).instances(3))
          .hasMessageContaining("from 1 to 2");
      BlockQueue queue = alf.blocks(NOTHING).bundle(2).open();
      queue.writer().enqueue();
      assertThatThrownBy(() -> queue.barrier(() -> {})).hasMessageContaining("cannot cut a bundle");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aBarrierSeparatesRoundsOverTheSameData(Mode mode) {
    long[] data = new long[64];
    List<Long> sums = new ArrayList<>();
    try (Alf alf = open(mode, 4)) {
      for (int bundle : new int[] {1, 4}) {
        BlockQueue queue =
            alf.blocks(INCREMENT)
                .inOut(MemorySegment.ofArray(data), JAVA_LONG, 1)
                .bundle(bundle)
                .queueDepth(100)
                .open();
        BlockWriter writer = queue.writer();
        List<CompletableFuture<Void>> barriers = new ArrayList<>();
        for (int round = 0; round < 100; round++) {
          IntStream.range(0, data.length).forEach(i -> writer.inOut(0, i, 1).enqueue());
          barriers.add(queue.barrier(() -> sums.add(LongStream.of(data).sum())));
        }
        queue.finish().await();
        barriers.forEach(CompletableFuture::join);
      }
    }
    assertThat(sums)
        .isEqualTo(LongStream.rangeClosed(1, 200).map(round -> 64 * round).boxed().toList());
  }

  @Test
  void aNotifyPointHoldsNothingBack() throws InterruptedException {
    try (Alf alf = open(2);
        Gate gate = new Gate()) {
      SpeKernel firstIsSlow =
          block -> {
            if (block.number() == 0) {
              gate.pass();
            }
          };
      BlockQueue queue = alf.blocks(firstIsSlow).open();
      queue.writer().enqueue();
      CompletableFuture<Void> reached = queue.notifyPoint(() -> {});
      queue.writer().enqueue();
      until(() -> queue.task().progress().done() == 1);
      assertThat(reached).isNotDone();
      gate.open();
      reached.join();
      queue.finish().await();
    }
  }

  @Test
  void aCallbackThatThrowsFailsTheTaskAndLaterMarks() {
    try (Alf alf = open(2)) {
      BlockQueue queue = alf.blocks(NOTHING).open();
      List<CompletableFuture<Void>> marks = new ArrayList<>();
      marks.add(
          queue.barrier(
              () -> {
                throw new ArithmeticException("no");
              }));
      marks.add(queue.barrier(() -> {}));
      assertThatThrownBy(() -> queue.task().await(Duration.ofSeconds(20)))
          .hasMessageContaining("failed in a callback");
      marks.add(queue.notifyPoint(() -> {}));
      marks.forEach(mark -> assertThatThrownBy(mark::join).hasRootCauseMessage("no"));
    }
  }
}
