package dev.roadrunner.samples.docs;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.Edge;
import dev.roadrunner.alf.ErrorHandler.Policy;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.ListMaker;
import dev.roadrunner.alf.Ragged;
import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Runs the listings on fusion, ragged rows, lists built on the SPE and error handlers. */
class FeatureGuideTest {
  private final Alf alf = Alf.open();

  @AfterEach
  void close() {
    alf.close();
  }

  @Test
  void chain() {
    Reduction.OfDouble sum = Reduction.sumOfDoubles();
    MemorySegment samples = MemorySegment.ofArray(new short[] {3, -4});
    // So few elements are a block each.
    SpeKernel widen = block -> block.out(0).set(JAVA_DOUBLE, 0, block.in(0).get(JAVA_SHORT, 0));
    SpeKernel square =
        block -> block.out(0).set(JAVA_DOUBLE, 0, Math.pow(block.in(0).get(JAVA_DOUBLE, 0), 2));
    SpeKernel add = block -> sum.add(block, block.in(0).get(JAVA_DOUBLE, 0));
    SpeKernel chain = widen.then(JAVA_DOUBLE, square).then(add);
    double energy = alf.task(chain).in(samples, JAVA_SHORT).reduce(sum).submit().result(sum);
    assertThat(energy).isEqualTo(25);
  }

  @Test
  void repeat() {
    Grid from = Grid.of(MemorySegment.ofArray(new double[] {9, 0, 0}), JAVA_DOUBLE);
    Grid to = Grid.of(alf.allocate(JAVA_DOUBLE, 3), JAVA_DOUBLE);
    SpeKernel smooth =
        block -> {
          double[] in = block.in(0).toArray(JAVA_DOUBLE);
          for (int i = 0; i < block.count(); i++) {
            block.out(0).setAtIndex(JAVA_DOUBLE, i, (in[i] + in[i + 1] + in[i + 2]) / 3);
          }
        };
    alf.task(smooth).in(from, Edge.PERIODIC, 1).out(to).repeat(100).submit().await();
    assertThat(to.data().toArray(JAVA_DOUBLE)).containsOnly(3);
  }

  @Test
  void filter() {
    long width = 2;
    MemorySegment values = MemorySegment.ofArray(new int[] {1, -2, -3, -4, 5, 6, -7, 8});
    MemorySegment packed = alf.allocate(JAVA_INT, 8);
    SpeKernel keepPositive =
        block -> {
          long kept = 0;
          for (long i = 0; i < block.count(); i++) {
            int value = block.in(0).getAtIndex(JAVA_INT, i);
            if (value > 0) {
              block.out(0).setAtIndex(JAVA_INT, kept++, value);
            }
          }
          MemorySegment state = block.scratch(); // where this row's values start, and end
          long start = block.iteration() == 0 ? 0 : state.getAtIndex(JAVA_LONG, 1);
          state.setAtIndex(JAVA_LONG, 0, start);
          state.setAtIndex(JAVA_LONG, 1, start + kept);
        };
    ListMaker inputs = (block, lists) -> lists.in(0, block.iteration() * width, width);
    ListMaker outputs =
        (block, lists) -> {
          long start = block.scratch().getAtIndex(JAVA_LONG, 0);
          lists.out(0, start, block.scratch().getAtIndex(JAVA_LONG, 1) - start);
        };
    try (BlockQueue queue =
        alf.blocks(keepPositive)
            .in(values, JAVA_INT, width)
            .out(packed, JAVA_INT, width)
            .scratch(16)
            .lists(inputs, outputs)
            .open()) {
      queue.writer().iterations(4).enqueue();
      queue.finish().await();
    }
    assertThat(packed.toArray(JAVA_INT)).containsExactly(1, 5, 6, 8, 0, 0, 0, 0);
  }

  @Test
  void ragged() {
    MemorySegment rowStarts = MemorySegment.ofArray(new int[] {0, 2, 2, 3});
    MemorySegment values = MemorySegment.ofArray(new double[] {1, 2, 3});
    MemorySegment columns = MemorySegment.ofArray(new int[] {0, 1, 1});
    MemorySegment x = MemorySegment.ofArray(new double[] {10, 100});
    MemorySegment y = alf.allocate(JAVA_DOUBLE, 3);
    Ragged rows = Ragged.of(rowStarts, JAVA_INT);
    SpeKernel multiply =
        block -> {
          for (long row = 0; row < block.count(); row++) {
            double sum = 0;
            for (long at = block.rowStart(row); at < block.rowStart(row + 1); at++) {
              int column = block.in(1).getAtIndex(JAVA_INT, at);
              sum +=
                  block.in(0).getAtIndex(JAVA_DOUBLE, at)
                      * block.shared(0).getAtIndex(JAVA_DOUBLE, column);
            }
            block.out(0).setAtIndex(JAVA_DOUBLE, row, sum);
          }
        };
    alf.task(multiply)
        .in(rows, values, JAVA_DOUBLE)
        .in(rows, columns, JAVA_INT)
        .shared(x)
        .out(y, JAVA_DOUBLE)
        .submit()
        .await();
    assertThat(y.toArray(JAVA_DOUBLE)).containsExactly(210, 0, 300);
  }

  @Test
  void errors() {
    MemorySegment data = alf.allocate(JAVA_LONG, 2);
    SpeKernel flaky = block -> block.inOut(0).set(JAVA_LONG, 0, 7 / block.number());
    Task task =
        alf.task(flaky)
            .inOut(data, JAVA_LONG)
            .onError((failure, attempt) -> attempt < 3 ? Policy.RETRY : Policy.SKIP)
            .submit();
    task.await();
    assertThat(task.skipped()).hasSize(1);
    assertThat(data.toArray(JAVA_LONG)).containsExactly(0, 7);
  }
}
