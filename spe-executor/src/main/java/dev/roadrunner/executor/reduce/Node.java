package dev.roadrunner.executor.reduce;

import dev.roadrunner.alf.Reduction;
import dev.roadrunner.executor.store.HeapBytes;
import java.lang.foreign.MemorySegment;

/** The partial result of 2^level blocks. */
final class Node {
  private final Reduction<?> reduction;
  final MemorySegment value;
  long first;
  int level;

  Node(Reduction<?> reduction) {
    this.reduction = reduction;
    this.value = HeapBytes.allocate(reduction.byteSize());
  }

  void set(long first, int level, MemorySegment partial) {
    this.first = first;
    this.level = level;
    value.copyFrom(partial);
  }

  long siblingFirst() {
    return first ^ 1L << level;
  }

  /** Becomes its own parent, if {@code right} is its right sibling. */
  boolean absorb(Node right) {
    if (right.level != level || right.first != siblingFirst() || right.first < first) {
      return false;
    }
    reduction.merge(value, right.value);
    level++;
    return true;
  }
}
