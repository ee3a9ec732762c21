package dev.roadrunner.jmh;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.BlockWriter;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.WorkBlock;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** What checking costs: the same work in {@code CHECKED} and, as the peer, in {@code STAGED}. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class CheckedBenchmark extends Timed {
  private static final int DOUBLES = 1 << 23;
  private static final int SMALL = 1000;
  private static final int BLOCKS = 100_000;

  /** What is timed. */
  public enum Work {
    /** One pass over 192 MB. */
    TRIAD,

    /** 64 MB of random bytes, so that every block is run twice. */
    BYTES,

    /** Submit and await of a triad of 1,000 elements. */
    SMALL_TASK,

    /** 100,000 explicit blocks that each write the next element. */
    BLOCKS,

    /** The same blocks in random order. */
    SHUFFLED_BLOCKS
  }

  @Param Work work;

  private Alf checked;
  private Alf staged;
  private MemorySegment a;
  private MemorySegment b;
  private MemorySegment c;
  private int[] places;

  /** For JMH. */
  public CheckedBenchmark() {}

  /** Opens the pools. The one that is not being timed sleeps. */
  @Setup
  public void open() {
    checked = Alf.builder().mode(Mode.CHECKED).open();
    staged = Alf.builder().mode(Mode.STAGED).open();
    int count = work == Work.SMALL_TASK ? SMALL : DOUBLES;
    a = staged.allocate(JAVA_DOUBLE, count);
    b = Data.Home.NATIVE.doubles(staged, count);
    c = Data.Home.NATIVE.doubles(staged, count);
    List<Integer> order = new ArrayList<>(IntStream.range(0, BLOCKS).boxed().toList());
    if (work == Work.SHUFFLED_BLOCKS) {
      Collections.shuffle(order, new Random(1));
    }
    places = order.stream().mapToInt(Integer::intValue).toArray();
  }

  /** Closes them. */
  @TearDown
  public void close() {
    checked.close();
    staged.close();
  }

  /** With every check. */
  @Benchmark
  public void alfChecked() {
    start(checked).await();
  }

  /** With the same copies, and no check. */
  @Benchmark
  public void staged() {
    start(staged).await();
  }

  private Task start(Alf alf) {
    return switch (work) {
      case TRIAD, SMALL_TASK ->
          alf.task(CheckedBenchmark::triad)
              .in(b, JAVA_DOUBLE)
              .in(c, JAVA_DOUBLE)
              .out(a, JAVA_DOUBLE)
              .submit();
      case BYTES -> alf.task(CheckedBenchmark::invert).in(b, JAVA_BYTE).out(a, JAVA_BYTE).submit();
      case BLOCKS, SHUFFLED_BLOCKS -> scatter(alf);
    };
  }

  private Task scatter(Alf alf) {
    SpeKernel store = block -> block.out(0).set(JAVA_LONG, 0, block.longParameter(0));
    try (BlockQueue queue = alf.blocks(store).out(a, JAVA_LONG, 1).open()) {
      BlockWriter writer = queue.writer();
      for (int place : places) {
        writer.out(0, place, 1).parameter(place).enqueue();
      }
      return queue.finish();
    }
  }

  private static void triad(WorkBlock block) {
    MemorySegment b = block.in(0);
    MemorySegment c = block.in(1);
    MemorySegment a = block.out(0);
    for (long i = 0, count = block.count(); i < count; i++) {
      a.setAtIndex(JAVA_DOUBLE, i, b.getAtIndex(JAVA_DOUBLE, i) + 3 * c.getAtIndex(JAVA_DOUBLE, i));
    }
  }

  private static void invert(WorkBlock block) {
    MemorySegment in = block.in(0);
    MemorySegment out = block.out(0);
    for (long i = 0, count = block.count(); i < count; i++) {
      out.set(JAVA_BYTE, i, (byte) ~in.get(JAVA_BYTE, i));
    }
  }
}
