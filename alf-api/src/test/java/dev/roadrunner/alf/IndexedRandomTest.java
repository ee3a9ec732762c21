package dev.roadrunner.alf;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class IndexedRandomTest {
  private static long[] pair(long seed, long index, long pair) {
    var random = new IndexedRandom(seed);
    random.moveTo(index, pair);
    return random.longs(2).toArray();
  }

  private static long draw(long seed, long index, long number) {
    return pair(seed, index, number / 2)[(int) (number % 2)];
  }

  /** The philox4x32-10 lines of kat_vectors in D. E. Shaw Research's Random123, low word first. */
  @Test
  void givesThePublishedAnswers() {
    assertThat(pair(0, 0, 0)).containsExactly(0xe169c58d_6627e8d5L, 0x9b00dbd8_bc57ac4cL);
    assertThat(pair(-1, -1, -1)).containsExactly(0x41c83b0e_408f276dL, 0x6d5451fd_a20bc7c6L);
    assertThat(pair(0x299f31d0_a4093822L, 0x03707344_13198a2eL, 0x85a308d3_243f6a88L))
        .containsExactly(0x94fdcceb_d16cfe09L, 0x24126ea1_5001e420L);
  }

  @Test
  void aStreamCountsFromZeroWhateverWasDrawnBefore() {
    var random = new IndexedRandom(7);
    assertThat(random.nextLong()).isEqualTo(draw(7, 0, 0));
    for (int draws = 1; draws < 6; draws++) {
      random.moveTo(42);
      assertThat(random.longs(draws).toArray())
          .containsExactly(LongStream.range(0, draws).map(i -> draw(7, 42, i)).toArray());
      random.nextGaussian();
    }
  }

  @Test
  void aLongStreamCarriesIntoItsOwnCounterAndNotIntoTheNextIndex() {
    var random = new IndexedRandom(7);
    random.moveTo(3, (1L << 32) - 1);
    assertThat(random.longs(4).skip(2).toArray())
        .containsExactly(pair(7, 3, 1L << 32))
        .doesNotContain(draw(7, 3, 0), draw(7, 4, 0));
  }

  @Test
  void nearbyStreamsShareNoValue() {
    LongStream values =
        LongStream.range(0, 1 << 18).map(i -> draw(i >> 12, (i >> 6) % 64 - 32, i % 64));
    assertThat(values.distinct().count()).isEqualTo(1 << 18);
  }

  @Test
  void neighbouringSeedsIndicesAndDrawsAreIndependent() {
    assertNeighboursIndependent(seed -> draw(seed, 0, 0));
    assertNeighboursIndependent(index -> draw(0, index, 0));
    assertNeighboursIndependent(index -> draw(0, index << 32, 1));
    assertNeighboursIndependent(number -> draw(0, 0, number));
  }

  /** A chi-squared test of each four bits of a value against the same four of its neighbour. */
  private static void assertNeighboursIndependent(LongUnaryOperator sequence) {
    int expected = 200;
    long[] values = LongStream.range(0, 2L * 256 * expected).map(sequence).toArray();
    for (int shift = 0; shift < Long.SIZE; shift += 4) {
      int[] cells = new int[256];
      for (int i = 0; i < values.length; i += 2) {
        cells[(int) (16 * ((values[i] >>> shift) & 15) + ((values[i + 1] >>> shift) & 15))]++;
      }
      double chiSquared = 0;
      for (int count : cells) {
        chiSquared += Math.pow(count - expected, 2) / expected;
      }
      // Five standard deviations either side of the mean, for 255 degrees of freedom.
      assertThat(chiSquared).isBetween(142.0, 368.0);
    }
  }
}
