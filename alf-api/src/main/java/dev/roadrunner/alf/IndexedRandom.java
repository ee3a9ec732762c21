package dev.roadrunner.alf;

import java.util.random.RandomGenerator;

/**
 * Random numbers that depend only on a seed, an index, and how many were drawn at that index. A
 * kernel that draws at each element's global index gives the same bits however the work is tiled,
 * scheduled or retried.
 *
 * {@snippet :
 * SpeKernel noise = block -> {
 *   IndexedRandom random = new IndexedRandom(seed);
 *   for (long i = 0; i < block.count(); i++) {
 *     random.moveTo(block.first() + i);
 *     block.out(0).setAtIndex(JAVA_DOUBLE, i, random.nextGaussian());
 *   }
 * };
 * }
 *
 * <p>Each seed and index has a stream of its own, of 2<sup>65</sup> longs. Neighbouring seeds and
 * indices are as unrelated as distant ones. An instance is not thread-safe: make one in each call
 * of the kernel, and capture only the seed. Moving and drawing never block and make no garbage. It
 * is not for cryptography.
 *
 * <p>The algorithm is Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers:
 * as easy as 1, 2, 3" (SC11). The seed is its key. The index is the high half of its counter, and
 * the low half counts pairs of longs, so no two streams of a seed share a counter.
 */
public final class IndexedRandom implements RandomGenerator {
  private static final int ROUNDS = 10;
  private static final long MULTIPLIER_0 = 0xD2511F53L;
  private static final long MULTIPLIER_1 = 0xCD9E8D57L;
  private static final int KEY_STEP_0 = 0x9E3779B9;
  private static final int KEY_STEP_1 = 0xBB67AE85;

  private final long seed;
  private long index;
  private long pair;
  private long spare;
  private boolean hasSpare;

  /** Starts at index 0. Any seed will do. */
  public IndexedRandom(long seed) {
    this.seed = seed;
  }

  /** Goes to the start of the stream of an index, which may be any long, in constant time. */
  public void moveTo(long index) {
    moveTo(index, 0);
  }

  void moveTo(long index, long pair) {
    this.index = index;
    this.pair = pair;
    hasSpare = false;
  }

  @Override
  public long nextLong() {
    hasSpare = !hasSpare;
    return hasSpare ? nextPair() : spare;
  }

  /** Returns the first long of the next pair, and keeps the second as the spare. */
  private long nextPair() {
    int word0 = (int) pair;
    int word1 = high(pair);
    int word2 = (int) index;
    int word3 = high(index);
    int key0 = (int) seed;
    int key1 = high(seed);
    for (int round = 0; round < ROUNDS; round++) {
      long product0 = MULTIPLIER_0 * Integer.toUnsignedLong(word0);
      long product1 = MULTIPLIER_1 * Integer.toUnsignedLong(word2);
      word0 = high(product1) ^ (word1 ^ key0);
      word1 = (int) product1;
      word2 = high(product0) ^ (word3 ^ key1);
      word3 = (int) product0;
      key0 += KEY_STEP_0;
      key1 += KEY_STEP_1;
    }
    pair++;
    spare = join(word3, word2);
    return join(word1, word0);
  }

  private static int high(long value) {
    return (int) (value >>> Integer.SIZE);
  }

  private static long join(int high, int low) {
    return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
  }
}
