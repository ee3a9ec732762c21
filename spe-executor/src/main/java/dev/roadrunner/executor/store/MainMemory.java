package dev.roadrunner.executor.store;

import dev.roadrunner.alf.AlfException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;

/** The segments that a pool allocated. Each has its own arena, so that it can be freed early. */
public final class MainMemory implements AutoCloseable {
  private static final long ALIGNMENT = 128;

  private record Allocation(Arena arena, long byteSize) {}

  private final Map<MemorySegment.Scope, Allocation> allocations = new HashMap<>();
  private boolean closed;

  /** Allocates zeroed elements. */
  public MemorySegment allocate(MemoryLayout element, long count) {
    long size = element.byteSize();
    if (count < 0 || (size > 0 && count > Long.MAX_VALUE / 2 / size)) {
      throw new IllegalArgumentException(
          "cannot allocate " + count + " elements of " + size + " bytes");
    }
    Arena arena = Arena.ofShared();
    // Zeroing takes long, so it happens outside the lock.
    MemorySegment segment =
        arena.allocate(size * count, Math.max(ALIGNMENT, element.byteAlignment()));
    synchronized (this) {
      if (!closed) {
        allocations.put(segment.scope(), new Allocation(arena, segment.byteSize()));
        return segment;
      }
    }
    arena.close();
    throw new IllegalStateException("the pool is closed");
  }

  /** Refuses anything but a whole, live segment from {@link #allocate}. */
  public synchronized void requireAllocated(MemorySegment segment) {
    find(segment);
  }

  /** Releases a segment. */
  public synchronized void free(MemorySegment segment) {
    find(segment).arena().close();
    allocations.remove(segment.scope());
  }

  private Allocation find(MemorySegment segment) {
    Allocation allocation = allocations.get(segment.scope());
    if (allocation == null) {
      throw new IllegalArgumentException(
          segment.scope().isAlive()
              ? "the segment was not allocated by this pool"
              : "the segment is already freed");
    }
    if (allocation.byteSize() != segment.byteSize()) {
      throw new IllegalArgumentException(
          "the segment is a slice of %d bytes; free the whole allocation of %d"
              .formatted(segment.byteSize(), allocation.byteSize()));
    }
    return allocation;
  }

  @Override
  public synchronized void close() {
    closed = true;
    IllegalStateException pinned = null;
    for (Allocation allocation : allocations.values()) {
      try {
        allocation.arena().close();
      } catch (IllegalStateException e) {
        pinned = e;
      }
    }
    allocations.clear();
    if (pinned != null) {
      throw new AlfException("a segment stays allocated, as I/O or a native call holds it", pinned);
    }
  }
}
