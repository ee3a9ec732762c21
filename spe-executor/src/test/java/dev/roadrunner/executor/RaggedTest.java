package dev.roadrunner.executor;

import static dev.roadrunner.executor.Fixtures.NOTHING;
import static dev.roadrunner.executor.Fixtures.open;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.Ragged;
import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import java.lang.foreign.MemorySegment;
import java.util.Collections;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RaggedTest {
  @Property(tries = 100, seed = "22")
  void aSparseProductEqualsItsPlainTwin(
      @ForAll Mode mode, @ForAll boolean wide, @ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int n = random.nextInt(1 << random.nextInt(14));
    long[] starts = new long[n + 1];
    starts[0] = random.nextInt(3);
    for (int row = 0; row < n; row++) {
      // Now and then a row that no local store holds.
      starts[row + 1] = starts[row] + (random.nextInt(n) == 0 ? 70_000 : random.nextInt(9));
    }
    long[] x = random.longs(50_000).toArray();
    int[] columns = random.ints(starts[n], 0, x.length).toArray();
    long[] products = new long[columns.length];
    long[] y = new long[n];
    long[] expectedProducts = new long[columns.length];
    long[] expected = new long[n];
    for (int row = 0; row < n; row++) {
      for (int at = (int) starts[row]; at < starts[row + 1]; at++) {
        expectedProducts[at] = x[columns[at]] * row;
        expected[row] += expectedProducts[at];
      }
    }
    SpeKernel multiply =
        block -> {
          assertThat(block.count()).isPositive();
          for (long row = 0; row < block.count(); row++) {
            long sum = 0;
            for (long at = block.rowStart(row); at < block.rowStart(row + 1); at++) {
              int column = block.in(0).getAtIndex(JAVA_INT, at);
              long product = block.shared(0).getAtIndex(JAVA_LONG, column) * (block.first() + row);
              block.out(1).setAtIndex(JAVA_LONG, at, product);
              sum += product;
            }
            block.out(0).setAtIndex(JAVA_LONG, row, sum);
          }
        };
    Ragged rows =
        wide
            ? Ragged.of(MemorySegment.ofArray(starts), JAVA_LONG)
            : Ragged.of(
                MemorySegment.ofArray(LongStream.of(starts).mapToInt(s -> (int) s).toArray()),
                JAVA_INT);
    try (Alf alf =
        Alf.builder().mode(mode).spes(3).localStoreBytes(1024 << random.nextInt(9)).open()) {
      alf.task(multiply)
          .out(MemorySegment.ofArray(y), JAVA_LONG)
          .in(rows, MemorySegment.ofArray(columns), JAVA_INT)
          .out(rows, MemorySegment.ofArray(products), JAVA_LONG)
          .shared(MemorySegment.ofArray(x))
          .submit()
          .await();
    }
    assertThat(y).isEqualTo(expected);
    assertThat(products).isEqualTo(expectedProducts);
  }

  @Test
  void blocksAreBalancedByBytesAndNotByRows() {
    // A hundred rows of a thousand entries, then a hundred thousand rows of one.
    long[] starts =
        LongStream.rangeClosed(0, 100_100).map(row -> row + 999 * Math.min(row, 100)).toArray();
    Set<Long> bytes = ConcurrentHashMap.newKeySet();
    try (Alf alf = open(2)) {
      alf.task(block -> bytes.add(block.in(0).byteSize()))
          .in(
              Ragged.of(MemorySegment.ofArray(starts), JAVA_LONG),
              alf.allocate(JAVA_DOUBLE, 200_000),
              JAVA_DOUBLE)
          .submit()
          .await();
    }
    assertThat(Collections.max(bytes)).isBetween(8000L, 40_000L);
  }

  @Test
  void badRowsAreRefused() {
    assertThatThrownBy(() -> Ragged.of(MemorySegment.ofArray(new int[] {0, 5, 4}), JAVA_INT))
        .hasMessageContaining("offset 2 is 4, after 5");
    assertThatThrownBy(() -> Ragged.of(MemorySegment.ofArray(new int[0]), JAVA_INT))
        .hasMessageContaining("none");
    Ragged rows = Ragged.of(MemorySegment.ofArray(new int[] {0, 2, 5}), JAVA_INT);
    try (Alf alf = open(1)) {
      MemorySegment five = alf.allocate(JAVA_INT, 5);
      assertThatThrownBy(() -> alf.task(NOTHING).in(rows, five.asSlice(4), JAVA_INT))
          .hasMessage("in(0) has 4 entries, but its rows end at 5");
      assertThatThrownBy(alf.task(NOTHING).shared(five).out(rows, five, JAVA_INT)::submit)
          .hasMessageContaining("out(0) overlaps shared(0)");
    }
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 1_000_000})
  void anyGrainSuitsLongRows(long grain) {
    Reduction.OfLong entries = Reduction.sumOfLongs();
    Ragged rows = Ragged.of(MemorySegment.ofArray(new int[] {0, 100_000, 200_000}), JAVA_INT);
    try (Alf alf = open(Mode.STAGED, 2)) {
      Task task =
          alf.task(block -> entries.add(block, block.rowStart(block.count())))
              .in(rows, alf.allocate(JAVA_LONG, 200_000), JAVA_LONG)
              .out(alf.allocate(JAVA_LONG, 2), JAVA_LONG)
              .reduce(entries)
              .grain(grain)
              .submit();
      assertThat(task.result(entries)).isEqualTo(200_000);
    }
  }
}
