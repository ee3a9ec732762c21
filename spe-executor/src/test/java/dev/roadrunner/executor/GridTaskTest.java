package dev.roadrunner.executor;

import static dev.roadrunner.executor.Fixtures.COPY;
import static dev.roadrunner.executor.Fixtures.indices;
import static dev.roadrunner.executor.Fixtures.longs;
import static dev.roadrunner.executor.Fixtures.open;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Edge;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.spi.Axes;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.StructLayout;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GridTaskTest {
  private static final int CONSTANT = -7;

  /** A random strided, possibly transposed part of a larger array, and its plain model. */
  @SuppressWarnings("ArrayRecordComponent")
  private record View(Grid grid, int[] array) {
    static View random(SplittableRandom random, long[] extents, int margin) {
      int rank = extents.length;
      boolean transposed = random.nextInt(4) == 0;
      long[] outer = new long[rank];
      long[] steps = new long[rank];
      long[] cut = new long[2 * rank];
      for (int axis = 0; axis < rank; axis++) {
        long extent = extents[transposed ? rank - 1 - axis : axis];
        steps[axis] = random.nextInt(3) == 0 ? 2 : 1;
        cut[axis] = margin * steps[axis] + random.nextInt(2);
        cut[rank + axis] = extent * steps[axis];
        outer[axis] = 2 * cut[axis] + cut[rank + axis];
      }
      int[] array = random.ints(LongStream.of(outer).reduce(1, Math::multiplyExact)).toArray();
      Grid whole = Grid.of(MemorySegment.ofArray(array), JAVA_INT, outer);
      Grid part =
          switch (rank) {
            case 1 -> whole.sub(cut[0], cut[1]);
            case 2 -> whole.sub(cut[0], cut[1], cut[2], cut[3]);
            default -> whole.sub(cut[0], cut[1], cut[2], cut[3], cut[4], cut[5]);
          };
      return new View(transposed ? part.step(steps).transposed() : part.step(steps), array);
    }

    int index(long... at) {
      long index = grid.origin();
      for (int axis = 0; axis < grid.rank(); axis++) {
        index += at[3 - grid.rank() + axis] * grid.stride(axis);
      }
      return (int) index;
    }

    int read(Edge edge, long... at) {
      for (int axis = 0; axis < grid.rank(); axis++) {
        int i = 3 - grid.rank() + axis;
        long extent = grid.extent(axis);
        if (edge.equals(Edge.CLAMP)) {
          at[i] = Math.clamp(at[i], 0, extent - 1);
        } else if (edge.equals(Edge.PERIODIC)) {
          at[i] = Math.floorMod(at[i], extent);
        } else if (!edge.equals(Edge.SURROUNDING) && (at[i] < 0 || at[i] >= extent)) {
          return CONSTANT;
        }
      }
      return array[index(at)];
    }
  }

  private interface Cells {
    int at(long plane, long row, long column);
  }

  /** Depends on the value and the place of every cell in the neighbourhood. */
  private static int hash(Cells cells, Axes ghost, long plane, long row, long column) {
    int hash = 0;
    for (long z = -ghost.plane(); z <= ghost.plane(); z++) {
      for (long y = -ghost.row(); y <= ghost.row(); y++) {
        for (long x = -ghost.column(); x <= ghost.column(); x++) {
          hash = 31 * hash + cells.at(plane + z, row + y, column + x);
        }
      }
    }
    return hash;
  }

  @Property(tries = 500, seed = "2")
  void aStencilEqualsItsPlainTwin(
      @ForAll Mode mode, @ForAll @IntRange(min = 1, max = 3) int rank, @ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    long[] extents = random.longs(rank, 1, new int[] {3000, 70, 14}[rank - 1]).toArray();
    int[] widths = random.ints(rank, 0, 4).toArray();
    Edge edge =
        List.of(Edge.CLAMP, Edge.PERIODIC, Edge.SURROUNDING, Edge.constant(CONSTANT))
            .get(random.nextInt(4));
    View in = View.random(random, extents, edge.equals(Edge.SURROUNDING) ? 3 : 0);
    View out = View.random(random, extents, 0);
    Axes shape = Axes.of(1, extents);
    Axes ghost = Axes.of(0, IntStream.of(widths).asLongStream().toArray());

    int[] expected = out.array().clone();
    for (long cell = 0; cell < shape.volume(); cell++) {
      long z = cell / shape.column() / shape.row();
      long y = cell / shape.column() % shape.row();
      long x = cell % shape.column();
      expected[out.index(z, y, x)] =
          hash((p, r, c) -> in.read(edge, p, r, c), ghost, z, y, x) + (int) cell;
    }

    SpeKernel stencil =
        block -> {
          Cells cells = (p, r, c) -> block.in(0).getAtIndex(JAVA_INT, block.inIndex(0, p, r, c));
          for (long i = 0; i < block.count(); i++) {
            long z = i / block.columns() / block.rows();
            long y = i / block.columns() % block.rows();
            long x = i % block.columns();
            long cell = block.first() + (z * shape.row() + y) * shape.column() + x;
            block.out(0).setAtIndex(JAVA_INT, i, hash(cells, ghost, z, y, x) + (int) cell);
          }
        };
    try (Alf alf =
        Alf.builder().mode(mode).spes(3).localStoreBytes(2048 << random.nextInt(8)).open()) {
      alf.task(stencil).in(in.grid(), edge, widths).out(out.grid()).submit().await();
    }
    assertThat(out.array()).isEqualTo(expected);
  }

  @ParameterizedTest
  @EnumSource
  void aTransposedViewTransposesAnyElementSize(Mode mode) {
    try (Alf alf = open(mode, 2)) {
      for (int size : new int[] {1, 2, 3, 4, 8, 24}) {
        MemoryLayout cell = MemoryLayout.sequenceLayout(size, JAVA_BYTE);
        byte[] from = new byte[131 * 257 * size];
        new Random(size).nextBytes(from);
        byte[] to = new byte[from.length];
        byte[] expected = new byte[from.length];
        for (int i = 0; i < 131 * 257; i++) {
          System.arraycopy(from, i * size, expected, (i % 257 * 131 + i / 257) * size, size);
        }
        alf.task(COPY)
            .in(Grid.of(MemorySegment.ofArray(from), cell, 131, 257).transposed())
            .out(Grid.of(MemorySegment.ofArray(to), cell, 257, 131))
            .submit()
            .await();
        assertThat(to).isEqualTo(expected);
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void interleavedPartsOfOneGridAreApart(Mode mode) {
    try (Alf alf = open(mode, 2)) {
      MemorySegment data = longs(alf, indices(12));
      Grid grid = Grid.of(data, JAVA_LONG, 3, 4);
      alf.task(COPY).in(grid.sub(0, 0, 3, 2)).out(grid.sub(0, 2, 3, 2)).submit().await();
      assertThat(data.toArray(JAVA_LONG)).containsExactly(0, 1, 0, 1, 4, 5, 4, 5, 8, 9, 8, 9);
      Grid array = Grid.of(data, JAVA_LONG);
      alf.task(COPY).in(array.step(2)).out(array.sub(1, 11).step(2)).submit().await();
      assertThat(data.toArray(JAVA_LONG)).containsExactly(0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8);
    }
  }

  @Test
  void aStrideOfZeroRepeatsARow() {
    try (Alf alf = open(2)) {
      long[] out = new long[6];
      Grid repeated =
          Grid.strided(longs(alf, 1, 2, 3), JAVA_LONG, new long[] {2, 3}, new long[] {0, 1});
      alf.task(COPY)
          .in(repeated)
          .out(Grid.of(MemorySegment.ofArray(out), JAVA_LONG, 2, 3))
          .submit()
          .await();
      assertThat(out).containsExactly(1, 2, 3, 1, 2, 3);
    }
  }

  @Test
  void grainSetsTheTile() {
    try (Alf alf = open(1)) {
      List<String> tiles = new ArrayList<>();
      SpeKernel note =
          b -> tiles.add(b.rows() + "x" + b.columns() + "@" + b.firstRow() + "," + b.firstColumn());
      Grid grid = Grid.of(alf.allocate(JAVA_INT, 35), JAVA_INT, 5, 7);
      alf.task(note).in(grid).grain(3, 4).submit().await();
      assertThat(tiles).containsExactly("3x4@0,0", "3x3@0,4", "2x4@3,0", "2x3@3,4");
    }
  }

  @Test
  void anEmptyGridHasNoBlocks() {
    try (Alf alf = open(1)) {
      MemorySegment none = alf.allocate(JAVA_INT, 0);
      for (long[] extents : new long[][] {{0}, {0, 5}, {5, 0}, {3, 0, 3}}) {
        Grid grid = Grid.of(none, JAVA_INT, extents);
        Task task = alf.task(COPY).in(grid, Edge.PERIODIC, 1).out(grid).submit();
        task.await();
        assertThat(task.progress().total()).isZero();
      }
    }
  }

  @Test
  void constantsAreEncodedForTheLayout() {
    StructLayout pair = MemoryLayout.structLayout(JAVA_BYTE, JAVA_BYTE);
    assertThat(ghostCell(JAVA_FLOAT, Edge.constant(1.5)).get(JAVA_FLOAT, 0)).isEqualTo(1.5f);
    assertThat(ghostCell(JAVA_DOUBLE, Edge.constant(2)).get(JAVA_DOUBLE, 0)).isEqualTo(2);
    assertThat(ghostCell(JAVA_LONG, Edge.constant(Long.MAX_VALUE - 1)).get(JAVA_LONG, 0))
        .isEqualTo(Long.MAX_VALUE - 1);
    assertThat(
            ghostCell(JAVA_SHORT.withOrder(ByteOrder.BIG_ENDIAN), Edge.constant(258))
                .toArray(JAVA_BYTE))
        .containsExactly(1, 2);
    assertThat(
            ghostCell(MemoryLayout.sequenceLayout(3, JAVA_BYTE), Edge.constant(255))
                .toArray(JAVA_BYTE))
        .containsExactly(-1, -1, -1);
    assertThat(ghostCell(pair, Edge.constant(0)).toArray(JAVA_BYTE)).containsExactly(0, 0);
    assertThat(
            ghostCell(pair, Edge.constant(MemorySegment.ofArray(new byte[] {4, 5})))
                .toArray(JAVA_BYTE))
        .containsExactly(4, 5);
    assertThatThrownBy(() -> ghostCell(JAVA_INT, Edge.constant(1.5)))
        .hasMessageContaining("does not fit the type int");
    assertThatThrownBy(() -> ghostCell(JAVA_BYTE, Edge.constant(256))).hasMessageContaining("256");
    assertThatThrownBy(() -> ghostCell(pair, Edge.constant(1)))
        .hasMessageContaining("not a number");
  }

  private static MemorySegment ghostCell(MemoryLayout element, Edge edge) {
    MemorySegment seen = MemorySegment.ofArray(new long[1]).asSlice(0, element.byteSize());
    try (Alf alf = open(1)) {
      alf.task(block -> seen.copyFrom(block.in(0).asSlice(0, seen.byteSize())))
          .in(alf.allocate(element, 1).fill((byte) 9), element, edge, 1)
          .submit()
          .await();
    }
    return seen;
  }
}
