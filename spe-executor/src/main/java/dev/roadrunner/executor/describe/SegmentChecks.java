package dev.roadrunner.executor.describe;

import dev.roadrunner.alf.spi.Plan;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Refuses segments that SPEs could not use. */
final class SegmentChecks {
  /** Never started: a segment that it may access is not confined to another thread. */
  private static final Thread STRANGER = Thread.ofVirtual().unstarted(() -> {});

  private SegmentChecks() {}

  static void requireUsable(Plan plan, List<MemorySegment> regions) {
    for (int i = 0; i < regions.size(); i++) {
      String fault = fault(regions.get(i), plan.writes(i));
      if (fault != null) {
        throw new IllegalArgumentException(plan.label(i) + fault);
      }
    }
  }

  private static @Nullable String fault(MemorySegment data, boolean written) {
    if (!data.scope().isAlive()) {
      return " is closed: it was freed, or its arena was closed";
    }
    if (!data.isAccessibleBy(STRANGER)) {
      return " is confined to one thread, so SPEs cannot reach it;"
          + " allocate it with alf.allocate or Arena.ofShared()";
    }
    return written && data.isReadOnly() ? " is read-only, but the task writes it" : null;
  }
}
