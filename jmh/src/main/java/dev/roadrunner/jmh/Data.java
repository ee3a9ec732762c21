package dev.roadrunner.jmh;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Grid;
import java.lang.foreign.MemorySegment;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Makes inputs, and splits the peers' loops. */
public final class Data {
  /** Where our data lives. The peers always use arrays. */
  public enum Home {
    NATIVE,
    ARRAY;

    MemorySegment doubles(Alf alf, int count) {
      MemorySegment array = MemorySegment.ofArray(Data.doubles(count));
      return this == ARRAY ? array : alf.allocate(JAVA_DOUBLE, count).copyFrom(array);
    }
  }

  /** The body of a loop over the indices from one up to another. */
  interface Chunk {
    void run(int from, int to);
  }

  /** The sum over the indices from one up to another. */
  interface ChunkSum {
    double of(int from, int to);
  }

  static final int CHUNKS = 16 * Runtime.getRuntime().availableProcessors();

  private Data() {}

  /** Seeded values from 0 up to 1. */
  static double[] doubles(int count) {
    return new SplittableRandom(count).doubles(count).toArray();
  }

  static int chunkStart(int count, int chunk) {
    return (int) ((long) count * chunk / CHUNKS);
  }

  static Grid square(Alf alf, int side) {
    return Grid.of(Home.NATIVE.doubles(alf, side * side), JAVA_DOUBLE, side, side);
  }

  static double parallelSum(int count, ChunkSum body) {
    return IntStream.range(0, CHUNKS)
        .parallel()
        .mapToDouble(chunk -> body.of(chunkStart(count, chunk), chunkStart(count, chunk + 1)))
        .sum();
  }

  static void parallelLoop(int count, Chunk body) {
    IntStream.range(0, CHUNKS)
        .parallel()
        .forEach(chunk -> body.run(chunkStart(count, chunk), chunkStart(count, chunk + 1)));
  }
}
