package dev.roadrunner.samples.linpack;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.WorkBlock;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;

/** The search for a pivot, as a reduction: the first row of the greatest magnitude wins. */
final class Pivot {
  static final Reduction<MemorySegment> SEARCH =
      Reduction.of(
          MemoryLayout.structLayout(JAVA_DOUBLE.withName("magnitude"), JAVA_LONG.withName("row")),
          _ -> {},
          (into, from) -> keepGreater(into, magnitude(from), row(from)));

  private Pivot() {}

  static void offer(WorkBlock block, double magnitude, long row) {
    keepGreater(block.partial(SEARCH), magnitude, row);
  }

  static int row(MemorySegment candidate) {
    return (int) candidate.get(JAVA_LONG, Double.BYTES);
  }

  private static double magnitude(MemorySegment candidate) {
    return candidate.get(JAVA_DOUBLE, 0);
  }

  private static void keepGreater(MemorySegment best, double magnitude, long row) {
    if (magnitude > magnitude(best)) {
      best.set(JAVA_DOUBLE, 0, magnitude);
      best.set(JAVA_LONG, Double.BYTES, row);
    }
  }
}
