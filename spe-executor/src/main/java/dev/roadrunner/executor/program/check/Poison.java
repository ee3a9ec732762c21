package dev.roadrunner.executor.program.check;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;

/**
 * What the buffer of a pending get holds. The word is a signalling NaN as a double, and so is its
 * low half as a float. Arithmetic makes such a NaN quiet and keeps its payload: computing in place
 * changes the buffer, and a result elsewhere still carries the serial number of the get.
 */
public final class Poison {
  /** The number of serial numbers. */
  public static final int SERIALS = 1 << 10;

  private static final long PATTERN = 0x7ff5_a5c3_7fa5_9c00L;
  private static final long SIGN_AND_QUIET_BITS = 0x8008_0000_8040_0000L;
  private static final long FIXED_BITS = ~(SIGN_AND_QUIET_BITS | (SERIALS - 1));

  private Poison() {}

  /** Poisons a buffer whose size is legal for a transfer. */
  public static void fill(MemorySegment store, int local, int bytes, int serial) {
    long word = PATTERN | serial;
    for (int i = 0; i < bytes / Long.BYTES; i++) {
      store.set(JAVA_LONG_UNALIGNED, local + (long) i * Long.BYTES, word);
    }
    for (int i = 0; i < bytes % Long.BYTES; i++) {
      store.set(JAVA_BYTE, local + i, byteAt(word, local + i));
    }
  }

  /** Whether a buffer is as {@link #fill} left it. */
  public static boolean isIntact(MemorySegment store, int local, int bytes, int serial) {
    long word = PATTERN | serial;
    if (bytes >= Long.BYTES) {
      // Comparing it with itself, one word on, uses the JDK's vectorized loop.
      long end = (long) local + bytes;
      return store.get(JAVA_LONG_UNALIGNED, local) == word
          && MemorySegment.mismatch(store, local, end - 8, store, local + 8L, end) < 0;
    }
    for (int i = 0; i < bytes; i++) {
      if (store.get(JAVA_BYTE, local + i) != byteAt(word, local + i)) {
        return false;
      }
    }
    return true;
  }

  /** The serial number of the first poisoned word in a buffer, or -1. */
  public static int find(MemorySegment store, int local, int bytes) {
    for (int i = 0; i < bytes / Long.BYTES; i++) {
      long word = store.get(JAVA_LONG_UNALIGNED, local + (long) i * Long.BYTES);
      if ((word & FIXED_BITS) == PATTERN) {
        return (int) word & (SERIALS - 1);
      }
    }
    return -1;
  }

  private static byte byteAt(long word, int local) {
    return (byte) (word >>> (local % Long.BYTES * Byte.SIZE));
  }
}
