package dev.roadrunner.executor.check;

import static dev.roadrunner.executor.check.Checked.FILL;
import static dev.roadrunner.executor.check.Checked.nextLine;
import static dev.roadrunner.executor.check.Checked.open;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.BlockWriter;
import dev.roadrunner.alf.CheckException;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BlockOverlapTest {
  private static BlockQueue queue(Alf alf, MemorySegment data) {
    return alf.blocks(FILL)
        .named("q")
        .in(data, JAVA_LONG, 1000)
        .out(data, JAVA_LONG, 1000)
        .inOut(data, JAVA_LONG, 1000)
        .open();
  }

  @Test
  void overlappingOutputsAreRefusedWithBothLines() {
    try (Alf alf = open(2);
        BlockQueue queue = queue(alf, alf.allocate(JAVA_LONG, 100))) {
      BlockWriter writer = queue.writer();
      writer.out(0, 0, 10).enqueue();
      String first = nextLine();
      writer.out(0, 10, 10).enqueue();
      writer.out(0, 20, 10).enqueue();
      String second = nextLine();
      assertThatThrownBy(() -> writer.inOut(0, 18, 2).enqueue())
          .isInstanceOf(CheckException.class)
          .hasMessageStartingWith("overlapping blocks: block 3 of task 'q'")
          .hasMessageContaining(second + ") writes bytes 144 to 159 of the segment of inOut(0)")
          .hasMessageContaining("and block 1 of task 'q'")
          .hasMessageContaining(first + ") writes bytes 144 to 159 of the segment of out(0)");
    }
  }

  @Test
  void aBlockMayReadWhatItWritesButNotWriteItTwice() {
    try (Alf alf = open(2);
        BlockQueue queue = queue(alf, alf.allocate(JAVA_LONG, 100))) {
      queue.writer().in(0, 0, 10).out(0, 0, 10).enqueue();
      assertThatThrownBy(() -> queue.writer().out(0, 20, 2, 3, 10).inOut(0, 41, 5).enqueue())
          .hasMessageStartingWith("overlapping entries: block 1")
          .hasMessageContaining("bytes 328 to 335");
    }
  }

  @Test
  void aLongRegularQueueStillNamesTheExactBlock() {
    try (Alf alf = open(2);
        BlockQueue queue = queue(alf, alf.allocate(JAVA_LONG, 300_000))) {
      BlockWriter writer = queue.writer();
      for (long i = 0; i < 100_000; i++) {
        writer.out(0, 3 * i, 2).enqueue();
      }
      writer.in(0, 3 * 70_001 + 2, 1).enqueue();
      assertThatThrownBy(() -> writer.in(0, 3 * 70_001 + 1, 1).enqueue())
          .hasMessageContainingAll("reads bytes", "block 70001 of", "block 65536 was enqueued at");
    }
  }

  @Test
  void aLongIrregularQueueNamesARangeOfBlocks() {
    try (Alf alf = open(2);
        BlockQueue queue = queue(alf, alf.allocate(JAVA_LONG, 30_000))) {
      BlockWriter writer = queue.writer();
      for (long i = 0; i < 10_000; i++) {
        writer.out(0, 3 * i, 1).enqueue();
        writer.out(0, 3 * i + 1, 2).enqueue();
      }
      assertThatThrownBy(() -> writer.out(0, 29_000, 1).enqueue())
          .hasMessageContainingAll("one of blocks ", " to 19999 of", "bytes 232000 to 232007");
    }
  }

  @Test
  void theColumnsOfAWideMatrixPassInAnyOrder() {
    int width = 50_000;
    List<Integer> columns = new ArrayList<>(IntStream.range(0, width).boxed().toList());
    Collections.shuffle(columns, new Random(1));
    try (Alf alf = open(2)) {
      MemorySegment data = alf.allocate(JAVA_LONG, 3L * width);
      BlockQueue queue = queue(alf, data);
      BlockWriter writer = queue.writer();
      columns.forEach(column -> writer.out(0, column, 1, 3, width).enqueue());
      queue.finish().await();
      assertThat(data.toArray(JAVA_BYTE)).containsOnly(1);
    }
  }

  @Property(tries = 300, seed = "2")
  void aBlockIsRefusedExactlyIfAModelOfSetsSaysSo(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    BitSet read = new BitSet();
    BitSet written = new BitSet();
    try (Alf alf = open(1);
        BlockQueue queue = queue(alf, MemorySegment.ofArray(new long[4000]))) {
      for (int series = 0; series < 12; series++) {
        Entry[] entries = new Entry[1 + random.nextInt(3)];
        Arrays.setAll(entries, _ -> Entry.random(random));
        for (int step = 0, steps = 1 + random.nextInt(8); step < steps; step++) {
          BlockWriter writer = queue.writer();
          BitSet reads = new BitSet();
          BitSet writes = new BitSet();
          boolean twice = false;
          for (Entry entry : entries) {
            BitSet cells = entry.addTo(writer, step);
            twice |= entry.writes() && writes.intersects(cells);
            (entry.writes() ? writes : reads).or(cells);
          }
          if (twice
              || written.intersects(writes)
              || written.intersects(reads)
              || read.intersects(writes)) {
            assertThatThrownBy(writer::enqueue).isInstanceOf(CheckException.class);
          } else {
            writer.enqueue();
            read.or(reads);
            written.or(writes);
          }
        }
      }
      queue.finish().await();
    }
  }

  /** An entry that moves by a step from block to block. */
  private record Entry(boolean writes, int first, int step, int count, int rows, int stride) {
    static Entry random(SplittableRandom random) {
      boolean writes = random.nextBoolean();
      int count = 1 + random.nextInt(6);
      int stride = random.nextBoolean() ? 40 : (writes ? count : 0) + random.nextInt(50);
      int step = random.nextBoolean() ? count : random.nextInt(-10, 90);
      return new Entry(
          writes, random.nextInt(100, 2500), step, count, random.nextInt(1, 5), stride);
    }

    BitSet addTo(BlockWriter writer, int steps) {
      int start = first + steps * step;
      if (writes) {
        writer.out(0, start, count, rows, stride);
      } else {
        writer.in(0, start, count, rows, stride);
      }
      BitSet cells = new BitSet();
      for (int row = 0; row < rows; row++) {
        cells.set(start + row * stride, start + row * stride + count);
      }
      return cells;
    }
  }
}
