package dev.roadrunner.samples.dma;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;

/**
 * An SPE's share of the work, laid out as the C struct would be: two pointers and a size, padded to
 * a cache line.
 */
record ControlBlock(long in, long out, long bytes) {
  static final int BYTES = 128;

  static ControlBlock read(MemorySegment from) {
    return new ControlBlock(
        from.get(JAVA_LONG, 0), from.get(JAVA_LONG, 8), from.get(JAVA_LONG, 16));
  }

  void write(MemorySegment to) {
    to.set(JAVA_LONG, 0, in);
    to.set(JAVA_LONG, 8, out);
    to.set(JAVA_LONG, 16, bytes);
  }
}
