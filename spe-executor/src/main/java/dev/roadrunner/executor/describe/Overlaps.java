package dev.roadrunner.executor.describe;

import dev.roadrunner.alf.spi.Plan;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Refuses a task whose result would depend on the order of its blocks. */
final class Overlaps {
  private Overlaps() {}

  /** Checks all regions of a partitioned task; of an explicit one, only the tables and context. */
  static void requireNone(Plan plan, List<MemorySegment> regions) {
    // Rows differ in length, so a block's cells in one array say nothing about another's.
    requireNone(plan, regions, plan.extras().cuts() == null ? plan.operands().size() : 0);
  }

  /** Only the first {@code inPlace} inputs may be the very same cells as an output. */
  static void requireNone(Plan plan, List<MemorySegment> regions, int inPlace) {
    int from = plan.tiling() == null ? plan.operands().size() : 0;
    for (int written = from; written < regions.size(); written++) {
      if (!plan.writes(written)) {
        continue;
      }
      if (written < plan.operands().size() && Footprint.of(plan, regions, written).repeats()) {
        throw new IllegalArgumentException(
            plan.label(written) + " has strides that make cells coincide, so it cannot be written");
      }
      for (int other = from; other < regions.size(); other++) {
        if (other != written
            && regions.get(written).asOverlappingSlice(regions.get(other)).isPresent()) {
          requireApart(plan, regions, written, other, other < inPlace);
        }
      }
    }
  }

  private static void requireApart(
      Plan plan, List<MemorySegment> regions, int written, int other, boolean mayCoincide) {
    Footprint output = Footprint.of(plan, regions, written);
    Footprint cells = Footprint.of(plan, regions, other);
    boolean input = other < plan.operands().size() && !plan.writes(other);
    boolean stencil = input && !plan.operands().get(other).ghost().isEmpty();
    if ((input && !stencil && mayCoincide && cells.equals(output)) || !output.overlaps(cells)) {
      return;
    }
    throw new IllegalArgumentException(
        "%s overlaps %s, so %s; write to separate memory%s"
            .formatted(
                plan.label(written),
                plan.label(other),
                plan.writes(other)
                    ? "both would write the same bytes"
                    : "a block could read what another has already overwritten",
                stencil ? ", and swap the two between the steps of a stencil" : ""));
  }
}
