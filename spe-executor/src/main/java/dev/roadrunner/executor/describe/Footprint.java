package dev.roadrunner.executor.describe;

import dev.roadrunner.alf.Edge;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.alf.spi.Tiling;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * The bytes that a strided box of cells covers. Overlap is exact, so that interleaved grids, such
 * as two halves of the same rows or two fields of the same structs, count as apart.
 */
public record Footprint(long start, long cellBytes, Axes extents, Axes strides) {
  /** A whole segment. */
  public static Footprint of(MemorySegment whole) {
    return new Footprint(whole.address(), whole.byteSize(), Axes.ONE, Axes.ZERO);
  }

  /** What a task may touch of one of its regions. */
  public static Footprint of(Plan plan, List<MemorySegment> regions, int region) {
    MemorySegment data = regions.get(region);
    Tiling tiling = plan.tiling();
    if (tiling == null
        || region >= plan.operands().size()
        || plan.operands().get(region).ragged()) {
      return of(data);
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

  /** Whether they share a byte, given that their addresses are in the same memory. */
  public boolean overlaps(Footprint other) {
    if (isEmpty() || other.isEmpty()) {
      return false;
    }
    Footprint a = joined();
    Footprint b = other.joined();
    if (a.start >= b.start + b.reach() || b.start >= a.start + a.reach()) {
      return false;
    }
    long period = gcd(a.period(), b.period());
    if (period == 0) {
      return true;
    }
    long shift = Math.floorMod(b.start - a.start, period);
    if (shift >= a.cellBytes && shift + b.cellBytes <= period) {
      return false;
    }
    return a.span(a.widestAxis()) >= b.span(b.widestAxis())
        ? a.eitherHalfOverlaps(b)
        : b.eitherHalfOverlaps(a);
  }

  /** Whether two of its own cells share bytes. */
  boolean repeats() {
    if (isEmpty() || extents.volume() == 1) {
      return false;
    }
    if (extents.plane() * extents.row() == 1) {
      return strides.column() < cellBytes;
    }
    for (int axis = 0; axis < 3; axis++) {
      // Any two cells can be shifted until, on the first axis where they differ, one is at 0.
      Footprint rest = this;
      for (int outer = 0; outer < axis; outer++) {
        rest = rest.part(outer, 0, 1);
      }
      if (rest.part(axis, 0, 1).overlaps(rest.part(axis, 1, extents.get(axis) - 1))) {
        return true;
      }
    }
    return false;
  }

  private boolean eitherHalfOverlaps(Footprint other) {
    int axis = widestAxis();
    long half = extents.get(axis) / 2;
    return part(axis, 0, half).overlaps(other)
        || part(axis, half, extents.get(axis) - half).overlaps(other);
  }

  private Footprint part(int axis, long first, long count) {
    return new Footprint(
        start + first * strides.get(axis), cellBytes, extents.with(axis, count), strides);
  }

  /** The same bytes, with each axis along which cells touch folded into a longer cell. */
  private Footprint joined() {
    for (int axis = 0; axis < 3; axis++) {
      if (extents.get(axis) > 1 && strides.get(axis) <= cellBytes) {
        return new Footprint(start, cellBytes + span(axis), extents.with(axis, 1), strides)
            .joined();
      }
    }
    return this;
  }

  private boolean isEmpty() {
    return cellBytes == 0 || extents.volume() == 0;
  }

  private long span(int axis) {
    return (extents.get(axis) - 1) * strides.get(axis);
  }

  private long reach() {
    return span(0) + span(1) + span(2) + cellBytes;
  }

  private int widestAxis() {
    int widest = span(1) > span(0) ? 1 : 0;
    return span(2) > span(widest) ? 2 : widest;
  }

  /** Every cell starts a multiple of this after the first; 0 if there is only one cell. */
  private long period() {
    long period = 0;
    for (int axis = 0; axis < 3; axis++) {
      period = extents.get(axis) > 1 ? gcd(period, strides.get(axis)) : period;
    }
    return period;
  }

  private static long gcd(long a, long b) {
    return b == 0 ? a : gcd(b, a % b);
  }
}
