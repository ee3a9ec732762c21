package dev.roadrunner.executor;

import static dev.roadrunner.executor.Fixtures.NOTHING;
import static dev.roadrunner.executor.Fixtures.open;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Edge;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.Merge;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.Setup;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.TaskBuilder;
import dev.roadrunner.alf.TaskFailedException;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReductionTest {
  private static final Reduction.OfDouble SUM = Reduction.sumOfDoubles();
  private static final SpeKernel ADD =
      block -> {
        double sum = 0;
        for (long i = 0; i < block.count(); i++) {
          sum += block.in(0).getAtIndex(JAVA_DOUBLE, i);
        }
        SUM.add(block, sum);
      };

  @Property(tries = 25, seed = "3")
  void aSumHasTheSameBitsOnEveryPool(@ForAll @IntRange(max = 600_000) int n, @ForAll long seed) {
    double[] values =
        new SplittableRandom(seed).doubles(n, -20, 20).map(x -> x * Math.exp(x)).toArray();
    Set<Double> sums = new HashSet<>();
    for (Mode mode : Mode.values()) {
      for (int spes : new int[] {1, 2, 7}) {
        try (Alf alf = Alf.builder().mode(mode).spes(spes).localStoreBytes(spes * 20_000).open()) {
          TaskBuilder task =
              alf.task(ADD).in(MemorySegment.ofArray(values), JAVA_DOUBLE).reduce(SUM);
          // Two at once, so that runs are also cut short by time slices.
          Task first = task.submit();
          sums.add(task.submit().result(SUM));
          sums.add(first.result(SUM));
        }
      }
    }
    assertThat(sums).hasSize(1);
    assertThat(sums.iterator().next()).isCloseTo(Arrays.stream(values).sum(), within(n * 1e-3));
  }

  @ParameterizedTest
  @EnumSource
  void aTaskMayHaveSeveral(Mode mode) {
    long[] values = new SplittableRandom(4).longs(100_003, -500, 500).toArray();
    var sum = Reduction.sumOfLongs();
    var min = Reduction.minOfLongs();
    var max = Reduction.maxOfLongs();
    var least = Reduction.minOfDoubles();
    var greatest = Reduction.maxOfDoubles();
    var digits = Reduction.histogram(10);
    SpeKernel kernel =
        block -> {
          for (long i = 0; i < block.count(); i++) {
            long value = block.in(0).getAtIndex(JAVA_LONG, i);
            List.of(sum, min, max).forEach(reduction -> reduction.add(block, value));
            List.of(least, greatest).forEach(reduction -> reduction.add(block, value / 2.0));
            digits.add(block, Math.floorMod(value, 10));
          }
        };
    try (Alf alf = open(mode, 4)) {
      TaskBuilder builder = alf.task(kernel).in(MemorySegment.ofArray(values), JAVA_LONG);
      List.of(sum, min, max, least, greatest, digits).forEach(builder::reduce);
      Task task = builder.submit();
      long[] counts = new long[10];
      LongStream.of(values).forEach(value -> counts[Math.floorMod(value, 10)]++);
      assertThat(task.result(sum)).isEqualTo(LongStream.of(values).sum());
      assertThat(List.of(task.result(min), task.result(max))).containsExactly(-500L, 499L);
      assertThat(List.of(task.result(least), task.result(greatest))).containsExactly(-250.0, 249.5);
      assertThat(task.result(digits)).isEqualTo(counts);
    }
  }

  @Property(tries = 60, seed = "5")
  void aCustomMergeSeesItsOperandsInOrder(
      @ForAll @IntRange(min = 1, max = 3000) int n, @ForAll @IntRange(min = 1, max = 8) int spes) {
    // The range covered so far; it merges only with the range that follows it.
    Reduction<MemorySegment> range =
        Reduction.of(
            MemoryLayout.sequenceLayout(2, JAVA_LONG),
            identity -> identity.fill((byte) -1),
            (into, from) -> {
              assertThat(into.getAtIndex(JAVA_LONG, 1)).isEqualTo(from.getAtIndex(JAVA_LONG, 0));
              into.setAtIndex(JAVA_LONG, 1, from.getAtIndex(JAVA_LONG, 1));
            });
    SpeKernel kernel =
        block -> {
          MemorySegment partial = block.partial(range);
          assertThat(partial.toArray(JAVA_LONG)).containsOnly(-1);
          partial.setAtIndex(JAVA_LONG, 0, block.first());
          partial.setAtIndex(JAVA_LONG, 1, block.first() + block.count());
        };
    try (Alf alf = open(spes)) {
      Task task = alf.task(kernel).range(n).grain(1).reduce(range).submit();
      assertThat(task.result(range).toArray(JAVA_LONG)).containsExactly(0, n);
    }
  }

  @Test
  void otherOperandsAndStridesDoNotChangeTheBits() {
    MemorySegment values =
        MemorySegment.ofArray(new SplittableRandom(11).doubles(999 * 777).map(Math::log).toArray());
    try (Alf alf = open(2)) {
      Grid dense = Grid.of(values, JAVA_DOUBLE, 999, 777);
      Grid byColumns =
          Grid.of(alf.allocate(JAVA_DOUBLE, 999 * 777), JAVA_DOUBLE, 777, 999).transposed();
      alf.task(Fixtures.COPY).in(dense).out(byColumns).submit().await();
      assertThat(
              alf.task(ADD).in(byColumns).in(dense, Edge.CLAMP, 1).reduce(SUM).submit().result(SUM))
          .isEqualTo(alf.task(ADD).in(dense).reduce(SUM).submit().result(SUM));
    }
  }

  @Test
  void noValuesGiveTheIdentity() {
    var min = Reduction.minOfDoubles();
    var bins = Reduction.histogram(2);
    try (Alf alf = open(2)) {
      Task task = alf.task(NOTHING).range(0).reduce(SUM).reduce(min).reduce(bins).submit();
      assertThat(task.result(SUM)).isZero();
      assertThat(task.result(min)).isEqualTo(Double.POSITIVE_INFINITY);
      assertThat(task.result(bins)).containsExactly(0, 0);
    }
  }

  @Test
  void aMergeThatThrowsFailsTheTask() {
    Reduction<MemorySegment> broken =
        Reduction.of(
            JAVA_LONG,
            _ -> {},
            (_, _) -> {
              throw new ArithmeticException("no merge");
            });
    try (Alf alf = open(2)) {
      for (int blocks : new int[] {2, 3, 100}) {
        Task task = alf.task(NOTHING).range(blocks).grain(1).reduce(broken).submit();
        assertThatThrownBy(() -> task.result(broken))
            .isInstanceOf(TaskFailedException.class)
            .hasRootCauseMessage("no merge");
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void eachContextIsSetUpOnceAndMergedOnce(Mode mode) {
    long[] host = {0, 0, 42};
    SpeKernel count =
        block -> {
          MemorySegment context = block.context();
          assertThat(context.getAtIndex(JAVA_LONG, 1)).isEqualTo(1);
          assertThat(context.getAtIndex(JAVA_LONG, 2)).isEqualTo(42);
          context.set(JAVA_LONG, 0, context.get(JAVA_LONG, 0) + block.count());
          Thread.sleep(0, 20_000);
        };
    Setup setup = state -> state.setAtIndex(JAVA_LONG, 1, state.getAtIndex(JAVA_LONG, 1) + 1);
    Merge add =
        (into, from) -> {
          for (int i = 0; i < 2; i++) {
            into.setAtIndex(
                JAVA_LONG, i, into.getAtIndex(JAVA_LONG, i) + from.getAtIndex(JAVA_LONG, i));
          }
        };
    try (Alf alf = open(mode, 3)) {
      Task task =
          alf.task(count)
              .range(500)
              .grain(1)
              .context(MemorySegment.ofArray(host), setup, add)
              .submit();
      // These take turns on the same SPEs, and overwrite their local stores.
      while (!task.isDone()) {
        alf.task(block -> block.scratch().fill((byte) -1)).range(6).scratch(4096).submit().await();
      }
      task.await();
      assertThat(host[0]).isEqualTo(500);
      assertThat(host[1]).isBetween(1L, 3L);
    }
  }
}
