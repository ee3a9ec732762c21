package dev.roadrunner.jmh;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.WorkBlock;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Reductions over a prime number of doubles, about 240 MB. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class ReduceBenchmark extends Timed {
  private static final int BINS = 256;
  private static final Reduction.OfDouble SUM = Reduction.sumOfDoubles();
  private static final Reduction.Histogram HISTOGRAM = Reduction.histogram(BINS);

  /** What is reduced. */
  public enum Kind {
    SUM,
    HISTOGRAM
  }

  @Param("30000001")
  int n;

  @Param({"SUM", "HISTOGRAM"})
  Kind kind;

  private double[] values;

  /** For JMH. */
  public ReduceBenchmark() {}

  /** Makes the data, which both sides read in place. */
  @Setup
  public void fill() {
    values = Data.doubles(n);
  }

  /** A task with a built-in reduction. */
  @Benchmark
  public Object alf(OpenPool pool) {
    Reduction<?> reduction = kind == Kind.SUM ? SUM : HISTOGRAM;
    return pool.alf
        .task(kind == Kind.SUM ? ReduceBenchmark::sum : ReduceBenchmark::count)
        .in(MemorySegment.ofArray(values), JAVA_DOUBLE)
        .reduce(reduction)
        .submit()
        .result(reduction);
  }

  private static void sum(WorkBlock block) {
    MemorySegment x = block.in(0);
    double sum = 0;
    for (long i = 0; i < block.count(); i++) {
      sum += x.getAtIndex(JAVA_DOUBLE, i);
    }
    SUM.add(block, sum);
  }

  private static void count(WorkBlock block) {
    MemorySegment x = block.in(0);
    IntConsumer counter = HISTOGRAM.counter(block);
    for (long i = 0; i < block.count(); i++) {
      counter.accept((int) (x.getAtIndex(JAVA_DOUBLE, i) * BINS));
    }
  }

  /** A parallel stream over chunks, each with a private partial result. */
  @Benchmark
  public Object parallelLoop() {
    IntStream chunks = IntStream.range(0, Data.CHUNKS).parallel();
    return kind == Kind.SUM
        ? chunks.mapToDouble(this::sumChunk).sum()
        : chunks.mapToObj(this::countChunk).reduce(ReduceBenchmark::add).orElseThrow();
  }

  private double sumChunk(int chunk) {
    double sum = 0;
    for (int i = Data.chunkStart(n, chunk), to = Data.chunkStart(n, chunk + 1); i < to; i++) {
      sum += values[i];
    }
    return sum;
  }

  private long[] countChunk(int chunk) {
    long[] counts = new long[BINS];
    for (int i = Data.chunkStart(n, chunk), to = Data.chunkStart(n, chunk + 1); i < to; i++) {
      counts[(int) (values[i] * BINS)]++;
    }
    return counts;
  }

  private static long[] add(long[] into, long[] from) {
    Arrays.setAll(into, bin -> into[bin] + from[bin]);
    return into;
  }
}
