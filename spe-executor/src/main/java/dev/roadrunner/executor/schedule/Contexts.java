package dev.roadrunner.executor.schedule;

import dev.roadrunner.alf.spi.Residents;
import dev.roadrunner.executor.store.HeapBytes;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * Starts a job's instances, and keeps their copies of the context between runs. The scheduler gives
 * an instance to one lane at a time.
 */
final class Contexts {
  private final Residents.@Nullable Context declared;
  private final MemorySegment host;
  private final boolean fixed;
  private final @Nullable MemorySegment[] copies;
  private final Runnable onStart;
  private int started;

  /** With a fixed number of instances, all start before the first block. */
  Contexts(Submission task, int instances, boolean fixed, Runnable onStart) {
    this.declared = task.plan().residents().context();
    this.host =
        declared == null ? MemorySegment.NULL : task.regions().get(task.plan().contextRegion());
    this.fixed = fixed;
    this.copies = new MemorySegment[instances];
    this.onStart = onStart;
  }

  /** The instance's copy, which it gets when it starts. */
  MemorySegment start(int instance) {
    if (fixed) {
      synchronized (this) {
        for (int i = 0; started < copies.length && i < copies.length; i++) {
          startOne(i);
        }
      }
    }
    return startOne(instance);
  }

  private MemorySegment startOne(int instance) {
    MemorySegment copy = copies[instance];
    if (copy == null) {
      onStart.run();
      copy = HeapBytes.allocate(host.byteSize());
      if (declared != null) {
        declared.setup().setUp(copy.copyFrom(host));
      }
      copies[instance] = copy;
      synchronized (this) {
        started++;
      }
    }
    return copy;
  }

  synchronized int started() {
    return started;
  }

  /** Merges the copies into the host's. With no instance, that stays as it is. */
  void store() {
    MemorySegment merged = null;
    for (MemorySegment copy : copies) {
      if (merged == null) {
        merged = copy;
      } else if (copy != null && declared != null) {
        declared.merge().merge(merged, copy);
      }
    }
    if (merged != null && declared != null) {
      host.copyFrom(merged);
    }
  }
}
