package dev.roadrunner.executor.program;

import dev.roadrunner.alf.LocalStoreOverflowException;
import dev.roadrunner.executor.store.LocalStore;
import java.util.TreeMap;

/** Hands out a program's local store from the bottom up. */
final class StoreStack {
  private final long capacity;

  /** For each allocation, where the top was before it. */
  private final TreeMap<Integer, Integer> allocations = new TreeMap<>();

  private int top;

  StoreStack(long capacity) {
    this.capacity = capacity;
  }

  int allocate(int bytes, int alignment) {
    if (bytes <= 0) {
      throw new IllegalArgumentException("bytes must be positive, but is " + bytes);
    }
    if (alignment <= 0
        || Integer.bitCount(alignment) != 1
        || alignment > LocalStore.MAX_ALIGNMENT) {
      throw new IllegalArgumentException(
          "alignment must be a power of two of at most 4096, but is " + alignment);
    }
    long start = LocalStore.alignUp(top, alignment);
    if (start + bytes > capacity) {
      throw new LocalStoreOverflowException(
          "cannot allocate %d bytes, as %d of the local store's %d are taken; raise localStoreBytes"
              .formatted(bytes, top, capacity));
    }
    allocations.put((int) start, top);
    top = (int) start + bytes;
    return (int) start;
  }

  /** Returns the number of bytes, from {@code local} on, that were released. */
  int free(int local) {
    Integer before = allocations.get(local);
    if (before == null) {
      throw new IllegalArgumentException("no allocation starts at local address " + local);
    }
    allocations.tailMap(local).clear();
    int released = top - local;
    top = before;
    return released;
  }
}
