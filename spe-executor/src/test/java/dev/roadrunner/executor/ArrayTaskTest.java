package dev.roadrunner.executor;

import static dev.roadrunner.executor.Fixtures.COPY;
import static dev.roadrunner.executor.Fixtures.INCREMENT;
import static dev.roadrunner.executor.Fixtures.indices;
import static dev.roadrunner.executor.Fixtures.longs;
import static dev.roadrunner.executor.Fixtures.open;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.TaskBuilder;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.StructLayout;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArrayTaskTest {
  @Property(tries = 150, seed = "1")
  void everyElementIsComputedOnce(
      @ForAll Mode mode,
      @ForAll @IntRange(min = 1, max = 9) int spes,
      @ForAll @IntRange(max = 70_000) int n,
      @ForAll @IntRange(min = 10, max = 18) int log2Store,
      @ForAll boolean onHeap) {
    try (Alf alf = Alf.builder().mode(mode).spes(spes).localStoreBytes(1 << log2Store).open()) {
      MemorySegment x = onHeap ? MemorySegment.ofArray(indices(n)) : longs(alf, indices(n));
      MemorySegment total = longs(alf, indices(n));
      int[] y = new int[n];
      SpeKernel kernel =
          block -> {
            for (long i = 0; i < block.count(); i++) {
              long value = block.in(0).getAtIndex(JAVA_LONG, i);
              block.out(0).setAtIndex(JAVA_INT, i, (int) (value + block.first() + i));
              block.inOut(0).setAtIndex(JAVA_LONG, i, block.inOut(0).getAtIndex(JAVA_LONG, i) * 3);
            }
          };
      alf.task(kernel)
          .inOut(total, JAVA_LONG)
          .out(MemorySegment.ofArray(y), JAVA_INT)
          .in(x, JAVA_LONG)
          .submit()
          .await();
      assertThat(y).isEqualTo(IntStream.range(0, n).map(i -> 2 * i).toArray());
      assertThat(total.toArray(JAVA_LONG))
          .isEqualTo(LongStream.range(0, n).map(i -> 3 * i).toArray());
    }
  }

  @ParameterizedTest
  @EnumSource
  void rowsOfDifferentWidthsAreTiledTogether(Mode mode) {
    StructLayout point =
        MemoryLayout.structLayout(JAVA_DOUBLE, JAVA_SHORT, MemoryLayout.paddingLayout(6));
    int n = 10_007;
    try (Alf alf = open(mode, 3)) {
      MemorySegment points = alf.allocate(point, n);
      byte[] labels = new byte[3 * n];
      for (int i = 0; i < n; i++) {
        points.set(JAVA_SHORT, i * point.byteSize() + 8, (short) (i % 100));
      }
      SpeKernel label =
          block -> {
            for (long i = 0; i < block.count(); i++) {
              short kind = block.in(0).get(JAVA_SHORT, i * point.byteSize() + 8);
              block.out(0).asSlice(3 * i, 3).fill((byte) kind);
            }
          };
      alf.task(label)
          .in(points, point)
          .out(MemorySegment.ofArray(labels), MemoryLayout.sequenceLayout(3, JAVA_BYTE))
          .submit()
          .await();
      assertThat(IntStream.range(0, 3 * n).filter(i -> labels[i] != i / 3 % 100)).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource
  void tablesScratchAndParametersReachTheKernel(Mode mode) {
    try (Alf alf = open(mode, 2)) {
      MemorySegment table = longs(alf, indices(25_000));
      long[] out = new long[25_000];
      SpeKernel kernel =
          block -> {
            assertThat(block.table(0).isReadOnly()).isTrue();
            assertThat(block.scratch().byteSize()).isEqualTo(1000);
            assertThat(block.scratch().maxByteAlignment()).isGreaterThanOrEqualTo(64);
            block.scratch().fill((byte) -1);
            for (long i = 0; i < block.count(); i++) {
              long mirrored = block.table(0).getAtIndex(JAVA_LONG, 24_999 - block.first() - i);
              long scaled = (long) (mirrored * block.doubleParameter(0) + block.doubleParameter(1));
              block.out(0).setAtIndex(JAVA_LONG, i, scaled + block.longParameter(1));
            }
          };
      alf.task(kernel)
          .table(table)
          .scratch(1000)
          .parameter(2.0)
          .parameter(5)
          .out(MemorySegment.ofArray(out), JAVA_LONG)
          .submit()
          .await();
      assertThat(out)
          .isEqualTo(LongStream.range(0, 25_000).map(i -> 2 * (24_999 - i) + 10).toArray());
    }
  }

  @ParameterizedTest
  @EnumSource
  void anInputThatIsAlsoTheOutputKeepsItsOldValues(Mode mode) {
    try (Alf alf = open(mode, 2)) {
      MemorySegment x = longs(alf, indices(5000));
      SpeKernel clobberFirst =
          block -> {
            block.out(0).fill((byte) -1);
            block.out(0).copyFrom(block.in(0));
          };
      alf.task(clobberFirst).in(x, JAVA_LONG).out(x, JAVA_LONG).submit().await();
      assertThat(x.toArray(JAVA_LONG)).isEqualTo(indices(5000));
    }
  }

  @ParameterizedTest
  @EnumSource
  void misalignedDataIsAlignedForTheKernel(Mode mode) {
    try (Alf alf = open(mode, 2)) {
      for (MemorySegment bytes :
          List.of(
              MemorySegment.ofArray(new byte[8000]), alf.allocate(JAVA_BYTE, 8003).asSlice(3))) {
        alf.task(INCREMENT).inOut(bytes, JAVA_LONG).submit().await();
        assertThat(bytes.toArray(JAVA_LONG_UNALIGNED)).hasSize(1000).containsOnly(1);
      }
      alf.task(block -> block.table(0).get(JAVA_LONG, 0))
          .table(MemorySegment.ofArray(new byte[8]))
          .submit()
          .await();
      MemoryLayout wide = MemoryLayout.sequenceLayout(256, JAVA_BYTE).withByteAlignment(256);
      SpeKernel check =
          block -> assertThat(block.in(1).maxByteAlignment()).isGreaterThanOrEqualTo(256);
      alf.task(check)
          .scratch(8)
          .in(alf.allocate(JAVA_BYTE, 999), JAVA_BYTE)
          .in(MemorySegment.ofArray(new byte[999 * 256]), wide)
          .submit()
          .await();
    }
  }

  @Test
  void stagedOutputsStartAsZeros() {
    try (Alf alf = open(Mode.STAGED, 1)) {
      MemorySegment y = alf.allocate(JAVA_LONG, 50_000).fill((byte) 7);
      SpeKernel onlyFirstBlock =
          block -> {
            if (block.number() == 0) {
              block.out(0).fill((byte) -1);
            }
          };
      alf.task(onlyFirstBlock).out(y, JAVA_LONG).grain(100).submit().await();
      assertThat(y.asSlice(800).toArray(JAVA_LONG)).containsOnly(0);
    }
  }

  @ParameterizedTest
  @EnumSource
  void onlyFastModeShowsMainMemory(Mode mode) {
    try (Alf alf = open(mode, 1)) {
      MemorySegment x = alf.allocate(JAVA_LONG, 1000);
      Set<Boolean> views = ConcurrentHashMap.newKeySet();
      alf.task(block -> views.add(block.in(0).asOverlappingSlice(x).isPresent()))
          .in(x, JAVA_LONG)
          .submit()
          .await();
      assertThat(views).containsExactly(mode == Mode.FAST);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aKernelCannotWriteItsInputOrLeaveItsBlock(Mode mode) {
    try (Alf alf = open(mode, 1)) {
      MemorySegment x = alf.allocate(JAVA_LONG, 1000);
      SpeKernel write = block -> block.in(0).set(JAVA_LONG, 0, 1);
      SpeKernel overrun = block -> block.out(0).setAtIndex(JAVA_LONG, block.count(), 1);
      assertThatThrownBy(alf.task(write).in(x, JAVA_LONG).submit()::await)
          .hasMessageContaining("read-only");
      assertThatThrownBy(alf.task(overrun).out(x, JAVA_LONG).submit()::await)
          .hasCauseInstanceOf(IndexOutOfBoundsException.class);
      assertThat(x.toArray(JAVA_LONG)).containsOnly(0);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aMappedFilePastTwoGigabytesIsStreamed(Mode mode, @TempDir Path folder) throws IOException {
    long rowBytes = 1 << 20;
    long rows = 4200;
    Path file = folder.resolve("sparse");
    try (Alf alf = open(mode, 2);
        Arena arena = Arena.ofShared();
        FileChannel channel =
            FileChannel.open(
                file,
                StandardOpenOption.CREATE_NEW,
                StandardOpenOption.SPARSE,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE)) {
      MemorySegment data = channel.map(FileChannel.MapMode.READ_WRITE, 0, rows * rowBytes, arena);
      Grid firstOfEachRow = Grid.of(data, JAVA_LONG).step(rowBytes / 8);
      alf.task(INCREMENT).inOut(firstOfEachRow).submit().await();
      alf.task(INCREMENT)
          .inOut(Grid.of(data, JAVA_LONG).sub((rows - 1) * rowBytes / 8, rowBytes / 8))
          .submit()
          .await();
      assertThat(data.get(JAVA_LONG, (rows - 2) * rowBytes)).isEqualTo(1);
      assertThat(data.get(JAVA_LONG, (rows - 1) * rowBytes)).isEqualTo(2);
      assertThat(data.get(JAVA_LONG, rows * rowBytes - 8)).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @EnumSource
  void moreThanTwoBillionElementsAreIndexedByLong(Mode mode) {
    long n = (1L << 31) + 12_345;
    Reduction.OfLong count = Reduction.sumOfLongs();
    Reduction.OfLong marked = Reduction.maxOfLongs();
    try (Alf alf = open(mode, 2)) {
      MemorySegment bytes = alf.allocate(JAVA_BYTE, n);
      bytes.set(JAVA_BYTE, n - 1, (byte) 1);
      SpeKernel findMark =
          block -> {
            count.add(block, block.count());
            if (block.in(0).get(JAVA_BYTE, block.count() - 1) == 1) {
              marked.add(block, block.first() + block.count() - 1);
            }
          };
      Task task = alf.task(findMark).in(bytes, JAVA_BYTE).reduce(count).reduce(marked).submit();
      assertThat(task.result(count)).isEqualTo(n);
      assertThat(task.result(marked)).isEqualTo(n - 1);
    }
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "1, 1", "16, 16", "1000, 16", "10000, 64", "10000000000, 50000"})
  void aRangeSplitsFinelyOnAnyPool(long n, long leastBlocks) {
    Reduction.OfLong count = Reduction.sumOfLongs();
    try (Alf alf = open(1)) {
      Task task =
          alf.task(block -> count.add(block, block.count())).range(n).reduce(count).submit();
      assertThat(task.result(count)).isEqualTo(n);
      assertThat(task.progress().total()).isBetween(leastBlocks, n);
      assertThat(task.progress().fraction()).isEqualTo(1);
    }
  }

  @Test
  void grainSetsTheBlockSize() {
    try (Alf alf = open(1)) {
      List<Long> counts = new ArrayList<>();
      alf.task(block -> counts.add(block.count())).range(25).grain(10).submit().await();
      alf.task(block -> counts.add(block.count())).range(7).grain(Long.MAX_VALUE).submit().await();
      assertThat(counts).containsExactly(10L, 10L, 5L, 7L);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {40_000, 60_000, 131_072})
  void rowsTooWideForThreeSetsStillRun(int rowBytes) {
    try (Alf alf = open(Mode.STAGED, 2)) {
      MemoryLayout row = MemoryLayout.sequenceLayout(rowBytes / 8, JAVA_LONG);
      MemorySegment x = longs(alf, indices(rowBytes));
      MemorySegment y = alf.allocate(row, 8);
      alf.task(COPY).in(x, row).out(y, row).submit().await();
      assertThat(y.mismatch(x)).isEqualTo(-1);
    }
  }

  @Test
  void aBuilderCanBeSubmittedAgainAndChanged() {
    try (Alf alf = open(2)) {
      MemorySegment x = alf.allocate(JAVA_LONG, 100);
      TaskBuilder step = alf.task(INCREMENT).inOut(x, JAVA_LONG);
      step.submit().await();
      step.submit().await();
      Task coarse = step.grain(50).submit();
      coarse.await();
      assertThat(coarse.progress().total()).isEqualTo(2);
      assertThat(x.toArray(JAVA_LONG)).containsOnly(3);
    }
  }
}
