package dev.roadrunner.jmh;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.BlockWriter;
import dev.roadrunner.alf.SpeKernel;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The cost of one unit of empty work, from a single thread's enqueue to completion. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(BlocksBenchmark.BLOCKS)
public class BlocksBenchmark extends Timed {
  static final int BLOCKS = 1_000_000;

  /** For JMH. */
  public BlocksBenchmark() {}

  /** Blocks with no lists and no parameters. */
  @Benchmark
  public void alf(OpenPool pool) {
    try (BlockQueue queue = pool.alf.blocks(_ -> {}).open()) {
      BlockWriter writer = queue.writer();
      for (int i = 0; i < BLOCKS; i++) {
        writer.enqueue();
      }
      queue.finish().await();
    }
  }

  /** Blocks that each have a parameter and write one element. */
  @Benchmark
  public void alfWithData(OpenPool pool, Output output) {
    SpeKernel store = block -> block.out(0).set(JAVA_LONG, 0, block.longParameter(0));
    try (BlockQueue queue = pool.alf.blocks(store).out(output.data, JAVA_LONG, 1).open()) {
      BlockWriter writer = queue.writer();
      for (int i = 0; i < BLOCKS; i++) {
        writer.out(0, i, 1).parameter(i).enqueue();
      }
      queue.finish().await();
    }
  }

  /** One empty runnable, executed again and again on a pool with a thread for each core. */
  @Benchmark
  public boolean forkJoin(Peer peer) {
    Runnable nothing = () -> {};
    for (int i = 0; i < BLOCKS; i++) {
      peer.pool.execute(nothing);
    }
    return peer.pool.awaitQuiescence(1, TimeUnit.MINUTES);
  }

  /** Where blocks write. */
  @State(Scope.Benchmark)
  public static class Output {
    MemorySegment data;

    /** For JMH. */
    public Output() {}

    /** Allocates an element for each block. */
    @Setup
    public void allocate(OpenPool pool) {
      data = pool.alf.allocate(JAVA_LONG, BLOCKS);
    }
  }

  /** The peer's pool. */
  @State(Scope.Benchmark)
  public static class Peer {
    final ForkJoinPool pool = new ForkJoinPool();

    /** For JMH. */
    public Peer() {}
  }
}
