package dev.roadrunner.samples.docs;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.BlockWriter;
import dev.roadrunner.alf.Edge;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Runs the listings of the guides to kernels and tasks. */
class GuideTest {
  private final Alf alf = Alf.open();

  @AfterEach
  void close() {
    alf.close();
  }

  @Test
  void arrays() {
    float[] points = {0, 1, 9, 9, 1, 0};
    float[] centres = {10, 10, 0, 0};
    int[] labels = new int[3];
    MemoryLayout point = MemoryLayout.sequenceLayout(2, JAVA_FLOAT);
    SpeKernel nearest =
        block -> {
          MemorySegment xy = block.in(0);
          MemorySegment table = block.table(0);
          for (long i = 0; i < block.count(); i++) {
            double best = Double.POSITIVE_INFINITY;
            for (int k = 0; k < block.longParameter(0); k++) {
              float dx = xy.getAtIndex(JAVA_FLOAT, 2 * i) - table.getAtIndex(JAVA_FLOAT, 2L * k);
              float dy =
                  xy.getAtIndex(JAVA_FLOAT, 2 * i + 1) - table.getAtIndex(JAVA_FLOAT, 2L * k + 1);
              if (dx * dx + dy * dy < best) {
                best = dx * dx + dy * dy;
                block.out(0).setAtIndex(JAVA_INT, i, k);
              }
            }
          }
        };
    alf.task(nearest)
        .in(MemorySegment.ofArray(points), point)
        .out(MemorySegment.ofArray(labels), JAVA_INT)
        .table(MemorySegment.ofArray(centres))
        .parameter(centres.length / 2)
        .submit()
        .await();
    assertThat(labels).containsExactly(1, 0, 1);
  }

  @Test
  void grids() {
    long rows = 3;
    long columns = 2;
    MemorySegment image = MemorySegment.ofArray(new float[] {1, 2, 4, 8, 16, 32});
    MemorySegment gradient = alf.allocate(JAVA_FLOAT, 6);
    Grid from = Grid.of(image, JAVA_FLOAT, rows, columns);
    Grid to = Grid.of(gradient, JAVA_FLOAT, rows, columns);
    SpeKernel downward =
        block -> {
          MemorySegment in = block.in(0);
          MemorySegment out = block.out(0);
          for (long row = 0; row < block.rows(); row++) {
            long above = block.inIndex(0, row - 1, 0);
            long below = block.inIndex(0, row + 1, 0);
            for (long x = 0; x < block.columns(); x++) {
              float change =
                  in.getAtIndex(JAVA_FLOAT, below + x) - in.getAtIndex(JAVA_FLOAT, above + x);
              out.setAtIndex(JAVA_FLOAT, row * block.columns() + x, change);
            }
          }
        };
    alf.task(downward).in(from, Edge.CLAMP, 1, 0).out(to).submit().await();
    assertThat(gradient.toArray(JAVA_FLOAT)).containsExactly(3, 6, 15, 30, 12, 24);
  }

  @Test
  void reductions() {
    int n = 4;
    MemorySegment data = MemorySegment.ofArray(new double[] {0, 0.25, 0.25, 0.5});
    Reduction.OfDouble total = Reduction.sumOfDoubles();
    Reduction.Histogram tenths = Reduction.histogram(10);
    SpeKernel survey =
        block -> {
          IntConsumer counter = tenths.counter(block);
          double sum = 0;
          for (long i = 0; i < block.count(); i++) {
            double value = block.in(0).getAtIndex(JAVA_DOUBLE, i);
            sum += value;
            counter.accept((int) (10 * value));
          }
          total.add(block, sum);
        };
    Task task = alf.task(survey).in(data, JAVA_DOUBLE).reduce(total).reduce(tenths).submit();
    double mean = task.result(total) / n;
    long[] counts = task.result(tenths);
    assertThat(mean).isEqualTo(0.25);
    assertThat(counts).containsExactly(1, 0, 2, 0, 0, 1, 0, 0, 0, 0);
  }

  @Test
  void explicitBlocks() {
    long n = 2;
    MemorySegment matrix = MemorySegment.ofArray(new double[] {2, 4, 6, 8});
    MemorySegment result = alf.allocate(JAVA_DOUBLE, 4);
    SpeKernel scale =
        block -> {
          for (long i = 0; i < block.count(); i++) {
            double value = block.in(0).getAtIndex(JAVA_DOUBLE, i) * block.doubleParameter(0);
            block.out(0).setAtIndex(JAVA_DOUBLE, i, value);
          }
        };
    try (BlockQueue queue =
        alf.blocks(scale).in(matrix, JAVA_DOUBLE, n).out(result, JAVA_DOUBLE, n).open()) {
      BlockWriter writer = queue.writer();
      for (long column = 0; column < n; column++) {
        // Gather n runs of one element, n apart, and scatter them as a row.
        writer.in(0, column, 1, n, n).out(0, column * n, n).parameter(0.5).enqueue();
      }
      queue.finish().await();
    }
    assertThat(result.toArray(JAVA_DOUBLE)).containsExactly(1, 3, 2, 4);
  }

  @Test
  void order() {
    MemorySegment data = alf.allocate(JAVA_LONG, 1000);
    Reduction.OfLong total = Reduction.sumOfLongs();
    SpeKernel produce = block -> block.out(0).fill((byte) -1);
    SpeKernel consume =
        block -> total.add(block, LongStream.of(block.in(0).toArray(JAVA_LONG)).sum());
    Task fill = alf.task(produce).out(data, JAVA_LONG).submit();
    Task sum = alf.task(consume).in(data, JAVA_LONG).reduce(total).after(fill).submit();
    CompletableFuture<Long> answer = sum.future().thenApply(done -> done.result(total));
    assertThat(answer.join()).isEqualTo(-1000);
  }
}
