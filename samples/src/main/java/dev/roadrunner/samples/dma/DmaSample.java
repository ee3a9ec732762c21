package dev.roadrunner.samples.dma;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.samples.Result;
import dev.roadrunner.samples.Sample;
import java.lang.foreign.MemorySegment;
import java.util.stream.LongStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs the loop once, and compares every element with a plain computation. */
@Command(name = "dma", description = "An SPE program: the double-buffered DMA loop, by hand.")
public final class DmaSample extends Sample {
  private static final long MAX_N = 1 << 28;

  @Option(names = "--n", description = "The number of doubles. Default: ${DEFAULT-VALUE}.")
  long n = 10_000_000;

  /** For picocli. */
  public DmaSample() {}

  @Override
  protected Result run(Alf alf) {
    if (n < 1 || n > MAX_N) {
      throw new IllegalArgumentException("--n must be from 1 to " + MAX_N + ", but is " + n);
    }
    // Transfers move multiples of 16 bytes, so the arrays are padded.
    long padded = n + n % 2;
    MemorySegment x = alf.allocate(JAVA_DOUBLE, padded);
    MemorySegment y = alf.allocate(JAVA_DOUBLE, padded);
    for (long i = 0; i < n; i++) {
      x.setAtIndex(JAVA_DOUBLE, i, (double) i);
    }
    try (var streamer = new Streamer(alf, x, y)) {
      long start = System.nanoTime();
      long tiles = streamer.pass();
      double seconds = (System.nanoTime() - start) / 1e9;
      long wrong = countWrong(x, y);
      return new Result(wrong == 0)
          .with("n", "%d", n)
          .with("tiles", "%d", tiles)
          .with("wrong", "%d", wrong)
          .with("seconds", "%.3f", seconds);
    }
  }

  static long countWrong(MemorySegment x, MemorySegment y) {
    return LongStream.range(0, x.byteSize() / Double.BYTES)
        .filter(
            i ->
                y.getAtIndex(JAVA_DOUBLE, i) != DoubleBuffer.function(x.getAtIndex(JAVA_DOUBLE, i)))
        .count();
  }
}
