package dev.roadrunner.executor.describe;

import dev.roadrunner.alf.Edge;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.alf.spi.Tiling;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** Refuses a task whose result would depend on the order of its blocks. */
final class Overlaps {
  private Overlaps() {}

  /** Checks all regions of a partitioned task; of an explicit one, only the tables and context. */
  static void requireNone(Plan plan, List<MemorySegment> regions) {
    int from = plan.tiling() == null ? plan.operands().size() : 0;
    for (int written = from; written < regions.size(); written++) {
      if (!plan.writes(written)) {
        continue;
      }
      if (written < plan.operands().size() && cells(plan, regions, written).repeats()) {
        throw new IllegalArgumentException(
            plan.label(written) + " has strides that make cells coincide, so it cannot be written");
      }
      for (int other = from; other < regions.size(); other++) {
        if (other != written
            && regions.get(written).asOverlappingSlice(regions.get(other)).isPresent()) {
          requireApart(plan, regions, written, other);
        }
      }
    }
  }

  private static void requireApart(Plan plan, List<MemorySegment> regions, int written, int other) {
    Footprint output = cells(plan, regions, written);
    Footprint cells = cells(plan, regions, other);
    boolean input = other < plan.operands().size() && !plan.writes(other);
    boolean stencil = input && !plan.operands().get(other).ghost().isEmpty();
    if ((input && !stencil && cells.equals(output)) || !output.overlaps(cells)) {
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

  private static Footprint cells(Plan plan, List<MemorySegment> regions, int region) {
    MemorySegment data = regions.get(region);
    Tiling tiling = plan.tiling();
    if (tiling == null || region >= plan.operands().size()) {
      return Footprint.of(data);
    }
    Operand operand = plan.operands().get(region);
    long start = data.address() + operand.origin();
    Axes extents = tiling.shape();
    if (operand.ghost().rule() == Edge.Rule.SURROUNDING && extents.volume() > 0) {
      extents = operand.ghost().around(extents);
      for (int axis = 0; axis < 3; axis++) {
        start -= operand.ghost().widths().get(axis) * operand.strides().get(axis);
      }
    }
    return new Footprint(start, operand.elementBytes(), extents, operand.strides());
  }
}
