package dev.roadrunner.executor.store;

import java.lang.foreign.MemorySegment;

/** Memory for partial results and saved contexts, which the collector frees. */
public final class HeapBytes {
  private HeapBytes() {}

  /** Zeroed bytes, aligned to 8. */
  public static MemorySegment allocate(long bytes) {
    long[] words = new long[Math.toIntExact(Math.ceilDiv(bytes, Long.BYTES))];
    return MemorySegment.ofArray(words).asSlice(0, bytes);
  }
}
