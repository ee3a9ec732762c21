package dev.roadrunner.executor.mfc;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;

/** Copies equally spaced pieces. Primitives move as such, since a bulk copy of each is slow. */
public final class StridedCopy {
  private StridedCopy() {}

  /** Copies {@code count} pieces of {@code bytes} each. */
  public static void copy(
      MemorySegment source,
      long from,
      long fromStride,
      MemorySegment target,
      long to,
      long toStride,
      long count,
      long bytes) {
    if (bytes == Long.BYTES) {
      for (long i = 0; i < count; i++) {
        long value = source.get(JAVA_LONG_UNALIGNED, from + i * fromStride);
        target.set(JAVA_LONG_UNALIGNED, to + i * toStride, value);
      }
    } else if (bytes == Integer.BYTES) {
      for (long i = 0; i < count; i++) {
        int value = source.get(JAVA_INT_UNALIGNED, from + i * fromStride);
        target.set(JAVA_INT_UNALIGNED, to + i * toStride, value);
      }
    } else if (bytes == 1) {
      for (long i = 0; i < count; i++) {
        target.set(JAVA_BYTE, to + i * toStride, source.get(JAVA_BYTE, from + i * fromStride));
      }
    } else {
      for (long i = 0; i < count; i++) {
        MemorySegment.copy(source, from + i * fromStride, target, to + i * toStride, bytes);
      }
    }
  }
}
