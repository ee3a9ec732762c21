package dev.roadrunner.jmh;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.samples.dma.Streamer;
import dev.roadrunner.spe.Cell;
import dev.roadrunner.spe.Spu;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** What a small transfer costs beside a bare copy, and what checking costs the dma sample. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class DmaBenchmark extends Timed {
  private static final int LINE = 128;
  private static final int SPAN = 64 * LINE;

  /** Enough to make starting the program, which is timed too, negligible. */
  private static final int COPIES = 1 << 22;

  private static final int TILES = 4096;

  /** For JMH. */
  public DmaBenchmark() {}

  /** Two buffers in the first-level cache. */
  @State(Scope.Benchmark)
  public static class Lines {
    /** A parameter, so that neither side copies a size that the compiler knows. */
    @Param("128")
    int bytes;

    Alf alf;
    Cell cell;
    MemorySegment source;
    MemorySegment target;
    long address;

    /** For JMH. */
    public Lines() {}

    /** Opens a cell of one SPE. */
    @Setup
    public void open() {
      alf = Alf.open();
      cell = alf.cell(1);
      source = alf.allocate(JAVA_BYTE, SPAN + bytes);
      target = alf.allocate(JAVA_BYTE, SPAN + bytes);
      address = cell.register(source);
    }

    /** Closes it. */
    @TearDown
    public void close() {
      alf.close();
    }
  }

  /** The sample's loop over 64 MB, on one SPE for each core. */
  @State(Scope.Benchmark)
  public static class Loop {
    @Param({"STAGED", "CHECKED"})
    Mode mode;

    Alf alf;
    Streamer streamer;

    /** For JMH. */
    public Loop() {}

    /** Opens the pool. */
    @Setup
    public void open() {
      alf = Alf.builder().mode(mode).open();
      long n = (long) TILES * Spu.MAX_BYTES / Double.BYTES;
      streamer = new Streamer(alf, alf.allocate(JAVA_DOUBLE, n), alf.allocate(JAVA_DOUBLE, n));
    }

    /** Closes it. */
    @TearDown
    public void close() {
      alf.close();
    }
  }

  private static void getAndWait(Spu spu, long address, int bytes) {
    for (int i = 0; i < COPIES; i++) {
      int offset = i * LINE & (SPAN - 1);
      int tag = i & 31;
      spu.get(offset, address + offset, bytes, tag);
      spu.awaitAll(1 << tag);
    }
  }

  /** A tagged get and its wait. */
  @Benchmark
  @OperationsPerInvocation(COPIES)
  public void alfGet(Lines lines) {
    int bytes = lines.bytes;
    lines.cell.spe(0).start((spu, address) -> getAndWait(spu, address, bytes), lines.address);
    lines.cell.join();
  }

  /** The same bytes, by {@code MemorySegment.copy}. */
  @Benchmark
  @OperationsPerInvocation(COPIES)
  public void bareCopy(Lines lines) {
    MemorySegment source = lines.source;
    MemorySegment target = lines.target;
    int bytes = lines.bytes;
    for (int i = 0; i < COPIES; i++) {
      int offset = i * LINE & (SPAN - 1);
      MemorySegment.copy(source, offset, target, offset, bytes);
    }
  }

  /** Passes a second. It is a rate, which keeps it from being set against the bare copy. */
  @Benchmark
  @org.openjdk.jmh.annotations.BenchmarkMode(org.openjdk.jmh.annotations.Mode.Throughput)
  @OutputTimeUnit(TimeUnit.SECONDS)
  public long alfSampleLoop(Loop loop) {
    return loop.streamer.pass();
  }
}
