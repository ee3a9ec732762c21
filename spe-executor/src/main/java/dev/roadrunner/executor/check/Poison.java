package dev.roadrunner.executor.check;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * The patterns that mark a buffer's bytes as unwritten, a different one for each round. They are
 * sought a <i>unit</i> at a time: the element's alignment, but at most four bytes. Padding is
 * zeroed, as staging leaves it, and is never sought.
 */
final class Poison {
  private static final int WIDE = Integer.BYTES;
  private static final int STRETCH_WORDS = 512;
  private static final long EACH_BYTE = 0x0101_0101_0101_0101L;

  /** Quiet NaNs as floats and as doubles, so that arithmetic passes them on. */
  private static final long[] NANS = {0x7FF9_A5C3_7FF9_A5C3L, 0xFFFA_5A3C_FFFA_5A3CL};

  /** No UTF-8 text holds this byte, so a kernel that writes text is run once. */
  private static final int FIRST_BYTE = 0xC1;

  private static final int BYTE_STEP = 0x1B;

  /** For memory that has no layout. */
  static final Poison PLAIN = new Poison(WIDE, WIDE, List.of());

  private final int unit;
  private final long lowBits;
  private final long highBits;

  /** For each word of a repeating stretch of elements, the bits that are not padding. */
  private final long[] data;

  /** For each of those words, a bit in each unit that is all padding. */
  private final long[] idle;

  /** {@code padding} holds pairs of an offset in the element and a length. */
  Poison(long elementBytes, long alignment, List<Long> padding) {
    unit = (int) Math.min(Long.lowestOneBit(alignment | elementBytes), WIDE);
    long unitBits = -1L >>> (Long.SIZE - unit * Byte.SIZE);
    lowBits = Long.divideUnsigned(-1L, unitBits);
    highBits = lowBits << (unit * Byte.SIZE - 1);
    long words = elementBytes / Long.lowestOneBit(elementBytes | Long.BYTES);
    data = new long[padding.isEmpty() ? 1 : Math.toIntExact(words)];
    idle = new long[data.length];
    Arrays.fill(data, -1L);
    if (!padding.isEmpty()) {
      MemorySegment mask = MemorySegment.ofArray(data);
      for (long element = 0; element < mask.byteSize(); element += elementBytes) {
        for (int i = 0; i < padding.size(); i += 2) {
          mask.asSlice(element + padding.get(i), padding.get(i + 1)).fill((byte) 0);
        }
      }
      Arrays.setAll(idle, word -> zeroUnits(data[word]));
    }
  }

  /** How many rounds make 64 bits of evidence, so that even random output is not mistaken. */
  int rounds() {
    return Long.BYTES / unit;
  }

  private long pattern(int round) {
    return unit == WIDE ? NANS[round % 2] : ((FIRST_BYTE + round * BYTE_STEP) & 0xFF) * EACH_BYTE;
  }

  /** The same patterns, with no padding. */
  Poison unpadded() {
    return new Poison(unit, unit, List.of());
  }

  private boolean isPadded() {
    return data.length > 1 || data[0] != -1L;
  }

  void fill(MemorySegment buffer, int round) {
    long pattern = pattern(round);
    if (unit < WIDE && !isPadded()) {
      buffer.fill((byte) pattern);
      return;
    }
    int words = (int) (buffer.byteSize() / Long.BYTES);
    if (isPadded()) {
      for (int word = 0; word < words; word++) {
        buffer.setAtIndex(JAVA_LONG_UNALIGNED, word, pattern & data[phase(word)]);
      }
    } else {
      for (int word = 0; word < words; word++) {
        buffer.setAtIndex(JAVA_LONG_UNALIGNED, word, pattern);
      }
    }
    long last = pattern & data[phase(words)];
    for (long at = (long) words * Long.BYTES; at < buffer.byteSize(); at++) {
      buffer.set(JAVA_BYTE, at, (byte) (last >>> shift(at)));
    }
  }

  /** Whether a whole unit still holds the round's pattern. */
  boolean survivesIn(MemorySegment buffer, int round) {
    long pattern = pattern(round);
    int words = (int) (buffer.byteSize() / Long.BYTES);
    int word = 0;
    while (!isPadded() && word < words) {
      int stretch = Math.min(STRETCH_WORDS, words - word);
      if (anyIn(buffer, word, word + stretch, pattern)) {
        return true;
      }
      word += stretch;
    }
    for (; word <= words; word++) {
      if (survivors(buffer, word, pattern) != 0) {
        return true;
      }
    }
    return false;
  }

  /** Has no branch, so that it is vectorized. */
  private boolean anyIn(MemorySegment buffer, int from, int to, long pattern) {
    long low = lowBits;
    long borrows = 0;
    for (int word = from; word < to; word++) {
      long difference = buffer.getAtIndex(JAVA_LONG_UNALIGNED, word) ^ pattern;
      borrows |= (difference - low) & ~difference;
    }
    return (borrows & highBits) != 0;
  }

  /** The offsets of the bytes, padding apart, whose whole unit holds the round's pattern. */
  BitSet survivors(MemorySegment buffer, int round) {
    long pattern = pattern(round);
    BitSet bytes = new BitSet((int) buffer.byteSize());
    int words = (int) Math.ceilDiv(buffer.byteSize(), Long.BYTES);
    for (int word = 0; word < words; word++) {
      long units = survivors(buffer, word, pattern);
      for (int at = word * Long.BYTES; units != 0 && at < (word + 1) * Long.BYTES; at++) {
        if (isMarked(units, at)) {
          bytes.set(at);
        }
      }
    }
    return bytes;
  }

  /** Clears those of the offsets that are no survivors of this round. */
  void keepSurvivors(MemorySegment buffer, int round, BitSet bytes) {
    for (int at = bytes.nextSetBit(0); at >= 0; at = bytes.nextSetBit(at + 1)) {
      bytes.set(at, isMarked(survivors(buffer, at / Long.BYTES, pattern(round)), at));
    }
  }

  /** Whether the byte at an offset is data, in a unit whose top bit is set. */
  private boolean isMarked(long units, int at) {
    long whole = units | (units - (units >>> (unit * Byte.SIZE - 1)));
    return ((whole & data[phase(at / Long.BYTES)]) >>> shift(at) & 1) != 0;
  }

  private int phase(int word) {
    return data.length == 1 ? 0 : word % data.length;
  }

  /** The top bit of each unit of a word that holds the pattern. The word may pass the end. */
  private long survivors(MemorySegment buffer, int word, long pattern) {
    long start = (long) word * Long.BYTES;
    long difference = 0;
    long absent = 0;
    if (start + Long.BYTES <= buffer.byteSize()) {
      difference = buffer.get(JAVA_LONG_UNALIGNED, start) ^ pattern;
    } else {
      for (long at = start; at < start + Long.BYTES; at++) {
        if (at < buffer.byteSize()) {
          difference |= (buffer.get(JAVA_BYTE, at) & 0xFFL) << shift(at);
        } else {
          absent |= 0xFFL << shift(at);
        }
      }
      difference ^= pattern;
    }
    int phase = phase(word);
    return zeroUnits((difference & data[phase]) | idle[phase] | absent);
  }

  /** The top bit of each unit that is zero. */
  private long zeroUnits(long word) {
    return ~(((word & ~highBits) + ~highBits) | word) & highBits;
  }

  /** Where in its word the byte at an offset lies. */
  private static int shift(long at) {
    int index = (int) (at % Long.BYTES);
    boolean little = ByteOrder.nativeOrder().equals(ByteOrder.LITTLE_ENDIAN);
    return Byte.SIZE * (little ? index : Long.BYTES - 1 - index);
  }
}
