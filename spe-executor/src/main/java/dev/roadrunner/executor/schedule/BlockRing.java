package dev.roadrunner.executor.schedule;

import dev.roadrunner.executor.engine.Descriptor;
import java.util.Arrays;

/**
 * The descriptors of a queue's waiting blocks. One feeder writes at a time.
 *
 * <pre>
 * starts:  position in `words` of each block, by block number
 * words:   length, descriptor, length, descriptor, ...
 * </pre>
 *
 * <p>Both are rings. Each starts small and doubles until it has its full size, and only then wraps,
 * so growing is a plain copy and a reader may keep the old arrays for the blocks that were in them.
 */
final class BlockRing {
  private static final int INITIAL = 64;

  /** The arrays as they were when a run was dealt. */
  @SuppressWarnings("ArrayRecordComponent")
  record Snapshot(int[] starts, long[] words) {
    /** If the slot is being reused, this copies nonsense, but stays in bounds. */
    void read(long block, Descriptor into) {
      int mask = words.length - 1;
      int start = starts[(int) block & (starts.length - 1)];
      int length = (int) words[start & mask] & mask;
      into.resize(length);
      long[] copy = into.words();
      for (int i = 0; i < length; i++) {
        copy[i] = words[(start + 1 + i) & mask];
      }
    }
  }

  private final int depth;
  private final int maxStarts;
  private final int maxWords;
  private volatile Snapshot arrays = new Snapshot(new int[INITIAL], new long[INITIAL]);

  private long blocks;
  private long wordsWritten;
  private long blocksReleased;
  private long wordsReleased;

  BlockRing(int depth, int longestDescriptor) {
    this.depth = depth;
    maxStarts = powerOfTwo(depth);
    maxWords = powerOfTwo(Math.max(16 * depth, 2 * (longestDescriptor + 1)));
  }

  private static int powerOfTwo(int atLeast) {
    return Math.max(INITIAL, Integer.highestOneBit(2 * atLeast - 1));
  }

  Snapshot snapshot() {
    return arrays;
  }

  boolean hasRoom(Descriptor block) {
    return blocks - blocksReleased < depth
        && wordsWritten - wordsReleased + block.length() < maxWords;
  }

  /** Frees the slots of the blocks before this one. */
  void releaseBefore(long block) {
    int[] starts = arrays.starts();
    int start = block == blocks ? (int) wordsWritten : starts[(int) block & (starts.length - 1)];
    // Positions are kept modulo 2^32, which is exact for a distance within the ring.
    wordsReleased = wordsWritten - ((int) wordsWritten - start);
    blocksReleased = block;
  }

  /** Writes a block that there is room for, and returns how many there have been. */
  long append(Descriptor block) {
    int length = block.length();
    Snapshot target = arrays;
    if ((blocks == target.starts().length && blocks < maxStarts)
        || (wordsWritten + length >= target.words().length && target.words().length < maxWords)) {
      target = grow(target, length);
    }
    long[] words = target.words();
    int mask = words.length - 1;
    int start = (int) wordsWritten;
    target.starts()[(int) blocks & (target.starts().length - 1)] = start;
    words[start & mask] = length;
    long[] source = block.words();
    for (int i = 0; i < length; i++) {
      words[(start + 1 + i) & mask] = source[i];
    }
    wordsWritten += length + 1;
    return ++blocks;
  }

  private Snapshot grow(Snapshot old, int length) {
    int starts = powerOfTwo((int) Math.min(blocks + 1, maxStarts));
    int words = powerOfTwo((int) Math.min(wordsWritten + length + 1, maxWords));
    Snapshot grown =
        new Snapshot(
            starts > old.starts().length ? Arrays.copyOf(old.starts(), starts) : old.starts(),
            words > old.words().length ? Arrays.copyOf(old.words(), words) : old.words());
    arrays = grown;
    return grown;
  }
}
