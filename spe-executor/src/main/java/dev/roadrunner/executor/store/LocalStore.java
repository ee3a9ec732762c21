package dev.roadrunner.executor.store;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** An SPE's off-heap memory. Only the thread that runs the SPE touches it. */
public final class LocalStore {
  /** Every buffer starts on a cache line. */
  public static final long LINE = 64;

  /** The alignment of the store itself, and so the greatest that a buffer can have. */
  public static final long MAX_ALIGNMENT = 4096;

  private final MemorySegment memory;
  private long tenants;
  private long tenant;

  /** Allocates a store that lives as long as the arena. */
  public LocalStore(Arena arena, int bytes) {
    memory = arena.allocate(bytes, MAX_ALIGNMENT);
  }

  /** The room that a buffer takes, with the padding that its alignment may need. */
  public static long footprint(long bytes, long alignment) {
    return alignUp(bytes, LINE) + Math.max(0, alignment - LINE);
  }

  /** The first multiple of a power of two that is at least {@code value}. */
  public static long alignUp(long value, long alignment) {
    return (value + alignment - 1) & -alignment;
  }

  /** The whole store. */
  public MemorySegment memory() {
    return memory;
  }

  /** A number by which a task is known here. It is no reference, so it keeps no data alive. */
  public long newTenant() {
    return ++tenants;
  }

  /** Hands the store to a tenant, and says whether it is still as that tenant left it. */
  public boolean occupy(long tenant) {
    boolean intact = this.tenant == tenant;
    this.tenant = tenant;
    return intact;
  }
}
