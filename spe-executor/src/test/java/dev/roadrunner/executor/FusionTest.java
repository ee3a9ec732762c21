package dev.roadrunner.executor;

import static dev.roadrunner.executor.Fixtures.COPY;
import static dev.roadrunner.executor.Fixtures.open;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.Edge;
import dev.roadrunner.alf.ErrorHandler;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.TaskBuilder;
import dev.roadrunner.alf.spi.Axes;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Fused work must equal the same work as separate tasks, bit for bit. */
class FusionTest {
  private static final Reduction.OfDouble SUM = Reduction.sumOfDoubles();
  private static final SpeKernel WIDEN =
      block -> {
        for (long i = 0; i < block.count(); i++) {
          double value = block.in(0).getAtIndex(JAVA_FLOAT, i) / (block.first() + i + 3.0);
          block.out(0).setAtIndex(JAVA_DOUBLE, i, value);
        }
      };
  private static final SpeKernel CUBE =
      block -> {
        block.scratch().fill((byte) -1);
        for (long i = 0; i < block.count(); i++) {
          double value = block.in(0).getAtIndex(JAVA_DOUBLE, i);
          block.out(0).setAtIndex(JAVA_DOUBLE, i, value * value * value + 0.1);
        }
      };
  private static final SpeKernel ADD =
      block -> {
        double sum = 0;
        for (long i = 0; i < block.count(); i++) {
          sum += block.in(0).getAtIndex(JAVA_DOUBLE, i);
        }
        SUM.add(block, sum);
      };

  @Property(tries = 40, seed = "20")
  void aChainEqualsItsStages(@ForAll Mode mode, @ForAll @IntRange(max = 400_000) int n) {
    float[] values = new float[n];
    for (int i = 0; i < n; i++) {
      values[i] = (float) Math.sin(i) * i;
    }
    try (Alf alf = open(mode, 3)) {
      MemorySegment x = MemorySegment.ofArray(values);
      MemorySegment apart = alf.allocate(JAVA_DOUBLE, n);
      MemorySegment fused = alf.allocate(JAVA_DOUBLE, n);
      alf.task(WIDEN).in(x, JAVA_FLOAT).out(apart, JAVA_DOUBLE).submit().await();
      for (int i = 0; i < 2; i++) {
        alf.task(CUBE).in(apart, JAVA_DOUBLE).out(apart, JAVA_DOUBLE).submit().await();
      }
      SpeKernel chain = WIDEN.then(JAVA_DOUBLE, CUBE.then(CUBE));
      alf.task(chain).in(x, JAVA_FLOAT).out(fused, JAVA_DOUBLE).scratch(100).submit().await();
      assertThat(fused.mismatch(apart)).isEqualTo(-1);
      assertThat(alf.task(chain.then(ADD)).in(x, JAVA_FLOAT).reduce(SUM).submit().result(SUM))
          .isEqualTo(alf.task(ADD).in(apart, JAVA_DOUBLE).reduce(SUM).submit().result(SUM));
    }
  }

  @Test
  void aChainMayServeAQueue() {
    try (Alf alf = open(1)) {
      MemorySegment data = MemorySegment.ofArray(new double[] {1, 2, 0});
      BlockQueue queue =
          alf.blocks(COPY.then(CUBE)).in(data, JAVA_DOUBLE, 1).out(data, JAVA_DOUBLE, 1).open();
      queue.writer().in(0, 1, 1).out(0, 2, 1).enqueue();
      queue.finish().await();
      assertThat(data.toArray(JAVA_DOUBLE)).containsExactly(1, 2, 8.1);
    }
  }

  /** Mixes the corners of the neighbourhood with the cell's own global index. */
  private static SpeKernel stencil(Axes shape, Axes ghost) {
    return block -> {
      MemorySegment in = block.in(0);
      assertThat(in.byteSize())
          .isEqualTo(
              4 * new Axes(block.planes(), block.rows(), block.columns()).plus(ghost, 2).volume());
      assertThat(block.first())
          .isEqualTo(shape.index(block.firstPlane(), block.firstRow(), block.firstColumn()));
      for (long i = 0; i < block.count(); i++) {
        long z = i / block.columns() / block.rows();
        long y = i / block.columns() % block.rows();
        long x = i % block.columns();
        int hash = (int) (block.first() + shape.index(z, y, x));
        for (int corner = 0; corner < 8; corner++) {
          long at =
              block.inIndex(
                  0,
                  z + (corner / 4 * 2 - 1) * ghost.plane(),
                  y + (corner / 2 % 2 * 2 - 1) * ghost.row(),
                  x + (corner % 2 * 2 - 1) * ghost.column());
          hash = 31 * hash + in.getAtIndex(JAVA_INT, at);
        }
        block.out(0).setAtIndex(JAVA_INT, i, hash);
      }
    };
  }

  @Property(tries = 200, seed = "21")
  void aRepeatedStencilEqualsSeparateSteps(
      @ForAll Mode mode, @ForAll @IntRange(min = 1, max = 3) int rank, @ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    long[] extents = random.longs(rank, 1, new int[] {5000, 150, 20}[rank - 1]).toArray();
    int[] widths = random.ints(rank, 0, 3).toArray();
    int steps = 1 + random.nextInt(12);
    Edge edge = List.of(Edge.CLAMP, Edge.PERIODIC, Edge.constant(5)).get(random.nextInt(3));
    Axes shape = Axes.of(1, extents);
    SpeKernel step = stencil(shape, Axes.of(0, IntStream.of(widths).asLongStream().toArray()));
    int[] start = random.ints(shape.volume()).toArray();
    Function<int[], Grid> grid = cells -> Grid.of(MemorySegment.ofArray(cells), JAVA_INT, extents);
    try (Alf alf =
        Alf.builder().mode(mode).spes(3).localStoreBytes(8192 << random.nextInt(6)).open()) {
      int[] expected = start;
      for (int i = 0; i < steps; i++) {
        int[] next = new int[start.length];
        alf.task(step)
            .in(grid.apply(expected), edge, widths)
            .out(grid.apply(next))
            .submit()
            .await();
        expected = next;
      }
      int[] in = start.clone();
      int[] out = new int[in.length];
      TaskBuilder task =
          alf.task(random.nextBoolean() ? step : step.then(COPY))
              .in(grid.apply(in), edge, widths)
              .out(grid.apply(out));
      boolean inputIsSpare = random.nextBoolean();
      (inputIsSpare ? task.repeat(steps, grid.apply(in)) : task.repeat(steps)).submit().await();
      assertThat(out).isEqualTo(expected);
      assertThat(inputIsSpare || Arrays.equals(in, start)).isTrue();
    }
  }

  @Test
  void severalStepsShareAVisit() {
    Axes shape = new Axes(1, 1000, 1000);
    try (Alf alf = open(2)) {
      Grid in = Grid.of(alf.allocate(JAVA_INT, shape.volume()), JAVA_INT, 1000, 1000);
      Grid out = Grid.of(alf.allocate(JAVA_INT, shape.volume()), JAVA_INT, 1000, 1000);
      TaskBuilder task =
          alf.task(block -> block.out(0).fill((byte) 0))
              .in(in, Edge.CLAMP, 1)
              .out(out)
              .grain(50, 100);
      assertThat(task.repeat(24).submit().progress().total()).isLessThanOrEqualTo(200 * 24 / 4);
    }
  }

  @Test
  void surroundingsAndOtherInputsStayFixed() {
    SpeKernel step =
        block -> {
          for (long i = 0; i < block.count(); i++) {
            long left = block.in(0).getAtIndex(JAVA_LONG, i);
            block.out(0).setAtIndex(JAVA_LONG, i, left + block.in(1).getAtIndex(JAVA_LONG, i));
          }
        };
    long[] a = {100, 0, 0, 0, 0};
    long[] b = a.clone();
    Grid from = Grid.of(MemorySegment.ofArray(a), JAVA_LONG).sub(1, 3);
    Grid to = Grid.of(MemorySegment.ofArray(b), JAVA_LONG).sub(1, 3);
    try (Alf alf = open(2)) {
      TaskBuilder task =
          alf.task(step)
              .in(from, Edge.SURROUNDING, 1)
              .in(MemorySegment.ofArray(new long[] {1, 2, 3}), JAVA_LONG)
              .out(to);
      assertThatThrownBy(task.repeat(2)::submit).hasMessageContaining("needs a spare grid");
      task.repeat(2, from).submit().await();
      assertThat(b).containsExactly(100, 101, 103, 5, 0);
    }
  }

  @Test
  void whatCannotBeRepeatedIsRefused() {
    try (Alf alf = open(1)) {
      MemorySegment x = alf.allocate(JAVA_DOUBLE, 100);
      MemorySegment y = alf.allocate(JAVA_DOUBLE, 100);
      Supplier<TaskBuilder> task =
          () -> alf.task(COPY).in(x, JAVA_DOUBLE, Edge.CLAMP, 1).out(y, JAVA_DOUBLE);
      Map.of(
              "cannot have a reduction",
              task.get().reduce(SUM).repeat(2),
              "needs in(0) and out(0)",
              alf.task(COPY).inOut(x, JAVA_DOUBLE).repeat(2),
              "same shape",
              task.get().repeat(2, Grid.of(x, JAVA_FLOAT)),
              "overlaps",
              task.get().repeat(1000, Grid.of(y, JAVA_DOUBLE)),
              "overlaps in(1)",
              task.get().in(x, JAVA_DOUBLE).repeat(5, Grid.of(x, JAVA_DOUBLE)),
              "error handler",
              task.get().repeat(2).onError((_, _) -> ErrorHandler.Policy.SKIP),
              "then(layout, next)",
              alf.task(COPY.then(COPY)).range(5))
          .forEach(
              (message, refused) ->
                  assertThatThrownBy(refused::submit).hasMessageContaining(message));
    }
  }

  @Test
  void aWideInputDoesNotChangeTheBitsOfAChainsSum() {
    MemoryLayout row = MemoryLayout.sequenceLayout(8, JAVA_DOUBLE);
    MemorySegment rows =
        MemorySegment.ofArray(
            new SplittableRandom(24)
                .doubles(8 * 400_000, -1, 1)
                .map(x -> x * Math.exp(20 * x))
                .toArray());
    SpeKernel pick =
        block -> {
          for (long i = 0; i < block.count(); i++) {
            block.out(0).setAtIndex(JAVA_DOUBLE, i, block.in(0).getAtIndex(JAVA_DOUBLE, 8 * i));
          }
        };
    try (Alf alf = open(2)) {
      MemorySegment picked = alf.allocate(JAVA_DOUBLE, 400_000);
      alf.task(pick).in(rows, row).out(picked, JAVA_DOUBLE).submit().await();
      Task apart = alf.task(ADD).in(picked, JAVA_DOUBLE).reduce(SUM).submit();
      Task fused = alf.task(pick.then(JAVA_DOUBLE, ADD)).in(rows, row).reduce(SUM).submit();
      assertThat(fused.result(SUM)).isEqualTo(apart.result(SUM));
      assertThat(fused.progress().total()).isEqualTo(apart.progress().total());
    }
  }
}
