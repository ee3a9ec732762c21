package dev.roadrunner.executor.schedule;

import dev.roadrunner.executor.engine.Descriptor;

/**
 * The descriptors of a queue's waiting blocks. One feeder writes at a time.
 *
 * <pre>
 * starts:  position in `words` of each block, by block number
 * words:   length, descriptor, length, descriptor, ...
 * </pre>
 *
 * <p>Both are rings that start small. To grow is to copy the waiting blocks, and an old array is
 * never written again, so a reader may keep it for the blocks that were in it.
 */
final class BlockRing {
  private static final int INITIAL = 64;
  private static final int CLAIM_AHEAD = 128;
  private static final int LINE_BYTES = 64;

  /** 128 MB, which is a dozen of the longest descriptors. */
  private static final int MAX_WORDS = 1 << 24;

  /** Up to this many words a block, the ring grows rather than ask which slots are free. */
  private static final int EAGER_WORDS = 16;

  private static final Snapshot RELEASED = new Snapshot(new int[1], new long[1], 0);

  /** The arrays as they were when a run was dealt, and the longest descriptor in them. */
  @SuppressWarnings("ArrayRecordComponent")
  record Snapshot(int[] starts, long[] words, int longest) {
    /** If the slot is being reused, this copies nonsense, but stays in bounds. */
    void read(long block, Descriptor into) {
      int mask = words.length - 1;
      int start = starts[(int) block & (starts.length - 1)];
      int length = Math.min((int) words[start & mask] & mask, longest);
      into.resize(length);
      long[] copy = into.words();
      for (int i = 0; i < length; i++) {
        copy[i] = words[(start + 1 + i) & mask];
      }
    }
  }

  private final int depth;
  private volatile Snapshot arrays = new Snapshot(new int[INITIAL], new long[INITIAL], 0);

  private long blocks;
  private long wordsWritten;
  private long blocksReleased;
  private long wordsReleased;

  BlockRing(int depth) {
    this.depth = depth;
  }

  Snapshot snapshot() {
    return arrays;
  }

  /** Whether the block can be appended without first looking for free slots. */
  boolean hasEasyRoom(Descriptor block) {
    return hasRoom(
        block, Math.max(arrays.words().length, Math.min(EAGER_WORDS * depth, MAX_WORDS)));
  }

  boolean hasRoom(Descriptor block) {
    return hasRoom(block, MAX_WORDS);
  }

  private boolean hasRoom(Descriptor block, int words) {
    return blocks - blocksReleased < depth && wordsWritten - wordsReleased + block.length() < words;
  }

  /** Frees the slots of the blocks before this one. */
  void releaseBefore(long block) {
    int[] starts = arrays.starts();
    int start = block == blocks ? (int) wordsWritten : starts[(int) block & (starts.length - 1)];
    // Positions are kept modulo 2^32, which is exact for a distance within the ring.
    wordsReleased = wordsWritten - ((int) wordsWritten - start);
    blocksReleased = block;
  }

  /** Drops the arrays, once nothing will be read or appended again. */
  void release() {
    arrays = RELEASED;
  }

  /** Writes a block that there is room for, and returns how many there have been. */
  long append(Descriptor block) {
    int length = block.length();
    Snapshot target = arrays;
    if (blocks - blocksReleased == target.starts().length
        || wordsWritten - wordsReleased + length >= target.words().length
        || length > target.longest()) {
      target = grow(target, length);
    }
    if (blocks % CLAIM_AHEAD == 0) {
      claimLinesAhead(target, length);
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

  /**
   * Writes to the free lines that the next blocks will use. Lanes have read them, so each must be
   * won back from another core; in one burst, those waits overlap.
   */
  private void claimLinesAhead(Snapshot target, int length) {
    int[] starts = target.starts();
    long lastBlock = Math.min(blocks + CLAIM_AHEAD, blocksReleased + starts.length);
    for (long at = blocks; at < lastBlock; at += LINE_BYTES / Integer.BYTES) {
      starts[(int) at & (starts.length - 1)] = 0;
    }
    long[] words = target.words();
    long lastWord =
        Math.min(wordsWritten + CLAIM_AHEAD * (length + 1L), wordsReleased + words.length);
    for (long at = wordsWritten; at < lastWord; at += LINE_BYTES / Long.BYTES) {
      words[(int) at & (words.length - 1)] = 0;
    }
  }

  private Snapshot grow(Snapshot old, int length) {
    int[] starts = old.starts();
    if (blocks - blocksReleased == starts.length) {
      starts = new int[2 * starts.length];
      for (long at = blocksReleased; at < blocks; at++) {
        starts[(int) at & (starts.length - 1)] = old.starts()[(int) at & (old.starts().length - 1)];
      }
    }
    long[] words = old.words();
    long needed = wordsWritten - wordsReleased + length;
    if (needed >= words.length) {
      words = new long[2 * Integer.highestOneBit((int) needed)];
      for (long at = wordsReleased; at < wordsWritten; at++) {
        words[(int) at & (words.length - 1)] = old.words()[(int) at & (old.words().length - 1)];
      }
    }
    Snapshot grown = new Snapshot(starts, words, Math.max(old.longest(), length));
    arrays = grown;
    return grown;
  }
}
