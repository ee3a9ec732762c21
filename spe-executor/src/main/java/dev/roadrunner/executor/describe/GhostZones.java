package dev.roadrunner.executor.describe;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.roadrunner.alf.Edge;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Ghost;
import dev.roadrunner.executor.store.HeapBytes;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SequenceLayout;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.stream.LongStream;

/** Checks a ghost zone against its grid, and encodes a constant edge as one element. */
final class GhostZones {
  /** No element can be larger and still fit, with its ghosts, in any local store. */
  private static final long MAX_ELEMENT_BYTES = 1 << 29;

  private GhostZones() {}

  static Ghost of(Grid grid, Edge edge, int... ghost) {
    if (ghost.length != 1 && ghost.length != grid.rank()) {
      throw new IllegalArgumentException(
          "give one ghost width, or one for each of the %d axes, not %d"
              .formatted(grid.rank(), ghost.length));
    }
    long[] widths = new long[grid.rank()];
    for (int axis = 0; axis < widths.length; axis++) {
      widths[axis] = Draft.atLeast("a ghost width", ghost[ghost.length == 1 ? 0 : axis], 0);
    }
    Axes zone = Axes.of(0, widths);
    if (edge == Edge.Rule.SURROUNDING) {
      requireMargins(grid, zone);
    }
    return switch (edge) {
      case Edge.Rule rule -> new Ghost(zone, rule, List.of());
      case Edge.Scalar(Number value) -> constant(zone, encode(value, grid.element()));
      case Edge.Element(MemorySegment bytes) -> {
        if (bytes.byteSize() != grid.element().byteSize()) {
          throw new IllegalArgumentException(
              "the edge constant has %d bytes, but an element has %d"
                  .formatted(bytes.byteSize(), grid.element().byteSize()));
        }
        yield constant(zone, bytes);
      }
    };
  }

  static void requireMargins(Grid grid, Axes widths) {
    for (int axis = 0; axis < grid.rank(); axis++) {
      long width = widths.get(3 - grid.rank() + axis);
      if (width > grid.margin(axis)) {
        throw new IllegalArgumentException(
            "Edge.SURROUNDING needs %d cells on both sides of the sub-grid along axis %d, but there are %d"
                .formatted(width, axis, grid.margin(axis)));
      }
    }
  }

  private static Ghost constant(Axes widths, MemorySegment element) {
    List<Byte> bytes =
        LongStream.range(0, element.byteSize()).mapToObj(i -> element.get(JAVA_BYTE, i)).toList();
    return new Ghost(widths, null, bytes);
  }

  private static MemorySegment encode(Number value, MemoryLayout element) {
    if (element.byteSize() > MAX_ELEMENT_BYTES) {
      throw new IllegalArgumentException("the element " + element + " fits no local store");
    }
    MemorySegment bytes = HeapBytes.allocate(element.byteSize());
    if (Double.doubleToRawLongBits(value.doubleValue()) == 0) {
      return bytes;
    }
    MemoryLayout scalar = element;
    while (scalar instanceof SequenceLayout sequence) {
      scalar = sequence.elementLayout();
    }
    for (long at = 0; at < bytes.byteSize(); at += scalar.byteSize()) {
      switch (scalar) {
        case ValueLayout.OfDouble layout -> bytes.set(layout, at, value.doubleValue());
        case ValueLayout.OfFloat layout -> bytes.set(layout, at, value.floatValue());
        case ValueLayout.OfLong layout -> bytes.set(layout, at, integer(value, layout));
        case ValueLayout.OfInt layout -> bytes.set(layout, at, (int) integer(value, layout));
        case ValueLayout.OfShort layout -> bytes.set(layout, at, (short) integer(value, layout));
        case ValueLayout.OfChar layout -> bytes.set(layout, at, (char) integer(value, layout));
        case ValueLayout.OfByte layout -> bytes.set(layout, at, (byte) integer(value, layout));
        default ->
            throw new IllegalArgumentException(
                "%s is not a number; use Edge.constant(segment) with the bytes of one element"
                    .formatted(element));
      }
    }
    return bytes;
  }

  /** Signed and unsigned values both pass, so that 255 is a byte. */
  private static long integer(Number value, ValueLayout layout) {
    long integer = value.longValue();
    long bits = layout.byteSize() * Byte.SIZE;
    boolean fits = bits == Long.SIZE || (integer >= -(1L << (bits - 1)) && integer < 1L << bits);
    if (!fits || (double) integer != value.doubleValue()) {
      throw new IllegalArgumentException(
          "the edge constant " + value + " does not fit the type " + layout.carrier());
    }
    return integer;
  }
}
