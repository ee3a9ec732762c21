package dev.roadrunner.executor;

import static dev.roadrunner.executor.Fixtures.NOTHING;
import static dev.roadrunner.executor.Fixtures.open;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_CHAR;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.BlockQueueBuilder;
import dev.roadrunner.alf.BlockWriter;
import dev.roadrunner.alf.Merge;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.TransferLists;
import dev.roadrunner.alf.WorkBlock;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The problems that IBM's manual works through, solved with the same features of ALF. */
class WorkedExamplesTest {
  private static final int ROWS = 96;
  private static final int COLUMNS = 64;
  private static final int SIDE = 16;
  private static final int TILES = ROWS / SIDE * (COLUMNS / SIDE);
  private static final Merge KEEP_FIRST = (_, _) -> {};
  private static final SpeKernel ADD = block -> add(block.in(0), block.in(1), block.out(0));

  private final int[] a = new SplittableRandom(1).ints(ROWS * COLUMNS, -9000, 9000).toArray();
  private final int[] b = new SplittableRandom(2).ints(ROWS * COLUMNS, -9000, 9000).toArray();
  private final int[] c = new int[a.length];
  private final int[] sum = IntStream.range(0, a.length).map(i -> a[i] + b[i]).toArray();

  private static void add(MemorySegment x, MemorySegment y, MemorySegment z) {
    for (long i = 0; i < z.byteSize() / Integer.BYTES; i++) {
      z.setAtIndex(JAVA_INT, i, x.getAtIndex(JAVA_INT, i) + y.getAtIndex(JAVA_INT, i));
    }
  }

  private static long corner(long tile) {
    return tile / (COLUMNS / SIDE) * SIDE * COLUMNS + tile % (COLUMNS / SIDE) * SIDE;
  }

  private static void gatherBoth(TransferLists<?> lists, long tile) {
    lists.in(0, corner(tile), SIDE, SIDE, COLUMNS).in(1, corner(tile), SIDE, SIDE, COLUMNS);
  }

  private static void scatter(TransferLists<?> lists, long tile) {
    lists.out(0, corner(tile), SIDE, SIDE, COLUMNS);
  }

  private BlockQueueBuilder readingBoth(Alf alf, SpeKernel kernel) {
    return alf.blocks(kernel)
        .in(MemorySegment.ofArray(a).asReadOnly(), JAVA_INT, SIDE * SIDE)
        .in(MemorySegment.ofArray(b).asReadOnly(), JAVA_INT, SIDE * SIDE);
  }

  private static Task run(
      BlockQueueBuilder builder, int blocks, ObjIntConsumer<BlockWriter> describe) {
    try (BlockQueue queue = builder.open()) {
      BlockWriter writer = queue.writer();
      for (int i = 0; i < blocks; i++) {
        describe.accept(writer, i);
        writer.enqueue();
      }
      queue.finish().await();
      return queue.task();
    }
  }

  private static void listTile(BlockWriter writer, int tile) {
    gatherBoth(writer, tile);
    scatter(writer, tile);
  }

  @ParameterizedTest
  @EnumSource
  void matrixAddWithHostPartitioningOverADataSet(Mode mode) {
    try (Alf alf = open(mode, 3)) {
      run(
          readingBoth(alf, ADD).out(MemorySegment.ofArray(c), JAVA_INT, SIDE * SIDE),
          TILES,
          WorkedExamplesTest::listTile);
    }
    assertThat(c).isEqualTo(sum);
  }

  @ParameterizedTest
  @EnumSource
  void matrixAddWithAcceleratorPartitioning(Mode mode) {
    try (Alf alf = open(mode, 3)) {
      BlockQueueBuilder builder =
          readingBoth(alf, ADD)
              .out(MemorySegment.ofArray(c), JAVA_INT, SIDE * SIDE)
              .lists(
                  (block, lists) -> gatherBoth(lists, block.longParameter(0) + block.iteration()),
                  (block, lists) -> scatter(lists, block.longParameter(0) + block.iteration()));
      run(builder, TILES / 4, (writer, i) -> writer.parameter(4L * i).iterations(4));
    }
    assertThat(c).isEqualTo(sum);
  }

  @ParameterizedTest
  @EnumSource
  void overlappedBuffersNeedLessLocalStore(Mode mode) {
    try (Alf alf =
        Alf.builder().mode(mode).localStoreBytes(2 * SIDE * SIDE * Integer.BYTES).open()) {
      run(
          readingBoth(alf, ADD).outOver(1, MemorySegment.ofArray(c), JAVA_INT, SIDE * SIDE),
          TILES,
          WorkedExamplesTest::listTile);
      assertThat(c).isEqualTo(sum);
      assertThat(IntStream.range(0, a.length).map(i -> a[i] + b[i]).toArray()).isEqualTo(sum);
      run(
          alf.blocks(block -> add(block.inOut(0), block.in(0), block.inOut(0)))
              .inOut(MemorySegment.ofArray(a), JAVA_INT, COLUMNS)
              .in(MemorySegment.ofArray(b), JAVA_INT, COLUMNS),
          ROWS,
          (writer, row) ->
              writer.inOut(0, (long) row * COLUMNS, COLUMNS).in(0, (long) row * COLUMNS, COLUMNS));
    }
    assertThat(a).isEqualTo(sum);
  }

  @ParameterizedTest
  @EnumSource
  void tableLookup(Mode mode) {
    byte[] table = new byte[1 << 16];
    for (int i = 0; i < table.length; i++) {
      table[i] = (byte) Math.clamp(Math.floorDiv((short) i, 32) + 128, 0, 255);
    }
    byte[] levels = new byte[6];
    SpeKernel convert =
        block -> {
          for (long i = 0; i < block.count(); i++) {
            block
                .out(0)
                .set(
                    JAVA_BYTE,
                    i,
                    block.table(0).get(JAVA_BYTE, block.in(0).getAtIndex(JAVA_CHAR, i)));
          }
        };
    try (Alf alf = open(mode, 2)) {
      alf.task(convert)
          .table(MemorySegment.ofArray(table))
          .in(MemorySegment.ofArray(new short[] {-32768, -4096, -4064, 0, 4095, 32767}), JAVA_SHORT)
          .out(MemorySegment.ofArray(levels), JAVA_BYTE)
          .submit()
          .await();
    }
    assertThat(levels).containsExactly(0, 0, 1, 128, 255, 255);
  }

  @ParameterizedTest
  @EnumSource
  void minMaxInTheContext(Mode mode) {
    int[] range = {Integer.MAX_VALUE, Integer.MIN_VALUE};
    Merge widen =
        (into, from) -> {
          into.set(JAVA_INT, 0, Math.min(into.get(JAVA_INT, 0), from.get(JAVA_INT, 0)));
          into.set(
              JAVA_INT,
              4,
              Math.max(into.get(JAVA_INT, 4), from.get(JAVA_INT, from.byteSize() - 4)));
        };
    try (Alf alf = open(mode, 3)) {
      alf.task(
              block ->
                  block
                      .in(0)
                      .elements(JAVA_INT)
                      .forEach(value -> widen.merge(block.context(), value)))
          .in(MemorySegment.ofArray(a), JAVA_INT)
          .context(MemorySegment.ofArray(range), widen)
          .submit()
          .await();
    }
    assertThat(range)
        .containsExactly(IntStream.of(a).min().orElseThrow(), IntStream.of(a).max().orElseThrow());
  }

  /** Adds a piece of a dot product to {@code total}, and copies that to any output there is. */
  private static void accumulate(WorkBlock block, MemorySegment total, boolean first) {
    long dot = first ? 0 : total.get(JAVA_LONG, 0);
    for (long i = 0; i < block.count(); i++) {
      dot += (long) block.in(0).getAtIndex(JAVA_INT, i) * block.in(1).getAtIndex(JAVA_INT, i);
    }
    total.set(JAVA_LONG, 0, dot);
    block.out(0).copyFrom(total.asSlice(0, block.out(0).byteSize()));
  }

  private static void listPiece(TransferLists<?> lists, long piece) {
    lists.in(0, piece * SIDE, SIDE).in(1, piece * SIDE, SIDE);
  }

  @ParameterizedTest
  @EnumSource
  void dotProductsAsBundlesAndAsMultiUseBlocks(Mode mode) {
    int pieces = COLUMNS / SIDE;
    long[] expected = new long[ROWS];
    IntStream.range(0, a.length).forEach(i -> expected[i / COLUMNS] += (long) a[i] * b[i]);
    long[] bundled = new long[ROWS];
    long[] multiUse = new long[ROWS];
    try (Alf alf = open(mode, 3)) {
      run(
          readingBoth(
                  alf, block -> accumulate(block, block.context(), block.number() % pieces == 0))
              .out(MemorySegment.ofArray(bundled), JAVA_LONG, 1)
              .context(MemorySegment.ofArray(new long[1]), KEEP_FIRST)
              .bundle(pieces),
          ROWS * pieces,
          (writer, piece) ->
              listPiece(writer.out(0, piece / pieces, piece % pieces / (pieces - 1)), piece));
      run(
          readingBoth(alf, block -> accumulate(block, block.scratch(), block.iteration() == 0))
              .out(MemorySegment.ofArray(multiUse), JAVA_LONG, 1)
              .scratch(Long.BYTES)
              .lists(
                  (block, lists) -> listPiece(lists, block.number() * pieces + block.iteration()),
                  (block, lists) ->
                      lists.out(0, block.number(), (block.iteration() + 1) / block.iterations())),
          ROWS,
          (writer, _) -> writer.iterations(pieces));
    }
    assertThat(bundled).isEqualTo(expected);
    assertThat(multiUse).isEqualTo(expected);
  }

  /** The state is the last 71 values, then how many there have been. */
  private static int draw(MemorySegment state) {
    int n = state.getAtIndex(JAVA_INT, 71);
    int value = state.getAtIndex(JAVA_INT, (n + 6) % 71) ^ state.getAtIndex(JAVA_INT, n % 71);
    state.setAtIndex(JAVA_INT, n % 71, value);
    state.setAtIndex(JAVA_INT, 71, n + 1);
    return value;
  }

  /** The state is x and y, then the hits on each wall. */
  private static void walk(MemorySegment state, int random) {
    int axis = random & 1;
    int side = random >> 1 & 1;
    int at = state.getAtIndex(JAVA_INT, axis) + 2 * side - 1;
    state.setAtIndex(JAVA_INT, axis, at);
    if (Math.abs(at) == 5) {
      long wall = 2L + 2L * axis + side;
      state.set(JAVA_INT, 0, 0);
      state.set(JAVA_INT, 4, 0);
      state.setAtIndex(JAVA_INT, wall, state.getAtIndex(JAVA_INT, wall) + 1);
    }
  }

  @ParameterizedTest
  @EnumSource
  void aWalkDependsOnItsGenerator(Mode mode) {
    int[] seed = Arrays.copyOf(Arrays.copyOf(a, 71), 72);
    int[] expected = new int[6];
    MemorySegment plain = MemorySegment.ofArray(seed.clone());
    IntStream.range(0, c.length).forEach(_ -> walk(MemorySegment.ofArray(expected), draw(plain)));
    int[] state = new int[6];
    try (Alf alf = open(mode, 3);
        BlockQueue generator =
            alf.blocks(
                    block ->
                        block
                            .out(0)
                            .elements(JAVA_INT)
                            .forEach(cell -> cell.set(JAVA_INT, 0, draw(block.context()))))
                .out(MemorySegment.ofArray(c), JAVA_INT, COLUMNS)
                .context(MemorySegment.ofArray(seed), KEEP_FIRST)
                .instances(1)
                .open();
        BlockQueue walker =
            alf.blocks(
                    block ->
                        IntStream.of(block.in(0).toArray(JAVA_INT))
                            .forEach(random -> walk(block.context(), random)))
                .in(MemorySegment.ofArray(c), JAVA_INT, COLUMNS)
                .context(MemorySegment.ofArray(state), KEEP_FIRST)
                .instances(1)
                .after(generator.task())
                .open()) {
      for (long first = 0; first < c.length; first += COLUMNS) {
        walker.writer().in(0, first, COLUMNS).enqueue();
        generator.writer().out(0, first, COLUMNS).enqueue();
      }
      generator.finish();
      walker.finish().await();
    }
    assertThat(state).isEqualTo(expected);
    assertThat(IntStream.of(state).skip(2)).allMatch(hits -> hits > 0);
  }

  @ParameterizedTest
  @EnumSource
  void transposeTileByTile(Mode mode) {
    SpeKernel flip =
        block -> {
          for (long i = 0; i < SIDE * SIDE; i++) {
            block
                .out(0)
                .setAtIndex(
                    JAVA_INT, i % SIDE * SIDE + i / SIDE, block.in(0).getAtIndex(JAVA_INT, i));
          }
        };
    try (Alf alf = open(mode, 3)) {
      run(
          alf.blocks(flip)
              .in(MemorySegment.ofArray(a), JAVA_INT, SIDE * SIDE)
              .out(MemorySegment.ofArray(c), JAVA_INT, SIDE * SIDE),
          TILES,
          (writer, tile) ->
              writer
                  .in(0, corner(tile), SIDE, SIDE, COLUMNS)
                  .out(
                      0, corner(tile) % COLUMNS * ROWS + corner(tile) / COLUMNS, SIDE, SIDE, ROWS));
    }
    assertThat(c)
        .isEqualTo(
            IntStream.range(0, c.length).map(i -> a[i % ROWS * COLUMNS + i / ROWS]).toArray());
  }

  @ParameterizedTest
  @EnumSource
  void aFilterListsAsMuchAsItKept(Mode mode) {
    Arrays.fill(c, -1);
    SpeKernel keepPositive =
        block -> {
          long kept = block.iteration() == 0 ? 0 : block.scratch().get(JAVA_LONG, 8);
          int[] positive =
              IntStream.of(block.in(0).toArray(JAVA_INT)).filter(value -> value > 0).toArray();
          block.out(0).copyFrom(MemorySegment.ofArray(positive));
          block.scratch().set(JAVA_LONG, 0, kept);
          block.scratch().set(JAVA_LONG, 8, kept + positive.length);
        };
    try (Alf alf = open(mode, 2)) {
      BlockQueueBuilder builder =
          alf.blocks(keepPositive)
              .in(MemorySegment.ofArray(a), JAVA_INT, COLUMNS)
              .out(MemorySegment.ofArray(c), JAVA_INT, COLUMNS)
              .scratch(16)
              .lists(
                  (block, lists) -> lists.in(0, block.iteration() * COLUMNS, COLUMNS),
                  (block, lists) ->
                      lists.out(
                          0,
                          block.scratch().get(JAVA_LONG, 0),
                          block.scratch().get(JAVA_LONG, 8) - block.scratch().get(JAVA_LONG, 0)));
      run(builder, 1, (writer, _) -> writer.iterations(ROWS));
    }
    int[] kept = IntStream.of(a).filter(value -> value > 0).toArray();
    assertThat(c).startsWith(kept);
    assertThat(Arrays.copyOfRange(c, kept.length, c.length)).containsOnly(-1);
  }

  @Test
  void listsAreBuiltOnOneSideOnly() {
    try (Alf alf = open(1)) {
      assertThatThrownBy(() -> alf.blocks(NOTHING).open().writer().iterations(2))
          .hasMessageContaining("multi-use");
      BlockQueueBuilder builder =
          readingBoth(alf, NOTHING).lists((_, lists) -> lists.in(0, a.length, 1), (_, _) -> {});
      assertThatThrownBy(() -> run(builder, 1, (writer, _) -> writer.in(0, 0, 1)))
          .hasMessageContaining("on the SPE");
      assertThatThrownBy(() -> run(builder, 1, (writer, _) -> writer.iterations(2)))
          .hasMessageContainingAll("block 0 (iteration 0)", "leaves the segment");
    }
  }
}
