package dev.roadrunner.executor.describe;

import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Ghost;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.executor.store.LocalStore;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.SequenceLayout;
import java.lang.foreign.StructLayout;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;

/** Turns a grid into what a plan says about it. */
final class Operands {
  private Operands() {}

  static Operand of(
      Operand.Role role,
      int index,
      Grid grid,
      Ghost ghost,
      long bufferBytes,
      boolean ragged,
      int over) {
    MemoryLayout element = grid.element();
    long size = element.byteSize();
    if (element.byteAlignment() > LocalStore.MAX_ALIGNMENT) {
      throw new IllegalArgumentException(
          "an element is aligned to at most %d bytes, but %s asks for %d"
              .formatted(LocalStore.MAX_ALIGNMENT, element, element.byteAlignment()));
    }
    int rank = grid.rank();
    Axes strides =
        new Axes(
            rank > 2 ? grid.stride(0) * size : 0,
            rank > 1 ? grid.stride(rank - 2) * size : 0,
            grid.stride(rank - 1) * size);
    List<Long> padding = role == Operand.Role.OUT ? padding(element) : List.of();
    return new Operand(
        role,
        index,
        size,
        element.byteAlignment(),
        padding,
        grid.origin() * size,
        strides,
        ghost,
        bufferBytes,
        ragged,
        over);
  }

  static Axes shape(Grid grid) {
    int rank = grid.rank();
    return new Axes(
        rank > 2 ? grid.extent(0) : 1, rank > 1 ? grid.extent(rank - 2) : 1, grid.extent(rank - 1));
  }

  /** A union counts as padding, since which of its bytes matter is the kernel's own affair. */
  private static List<Long> padding(MemoryLayout layout) {
    if (layout instanceof ValueLayout) {
      return List.of();
    }
    List<Long> found = new ArrayList<>();
    if (layout instanceof SequenceLayout sequence) {
      List<Long> each = padding(sequence.elementLayout());
      for (long i = 0; !each.isEmpty() && i < sequence.elementCount(); i++) {
        addShifted(found, each, i * sequence.elementLayout().byteSize());
      }
    } else if (layout instanceof StructLayout struct) {
      long offset = 0;
      for (MemoryLayout member : struct.memberLayouts()) {
        addShifted(found, padding(member), offset);
        offset += member.byteSize();
      }
    } else {
      addShifted(found, List.of(0L, layout.byteSize()), 0);
    }
    return List.copyOf(found);
  }

  private static void addShifted(List<Long> found, List<Long> pairs, long offset) {
    for (int i = 0; i < pairs.size(); i += 2) {
      found.add(pairs.get(i) + offset);
      found.add(pairs.get(i + 1));
    }
  }
}
