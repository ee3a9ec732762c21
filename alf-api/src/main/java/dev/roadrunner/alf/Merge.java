package dev.roadrunner.alf;

import java.io.Serializable;
import java.lang.foreign.MemorySegment;

/** Combines two partial results. It may be called on several threads at once. */
@FunctionalInterface
public interface Merge extends Serializable {
  /**
   * Folds {@code from} into {@code into}. Both are aligned to 8 bytes and valid only during the
   * call. In a reduction, {@code into} covers the earlier blocks.
   */
  void merge(MemorySegment into, MemorySegment from);
}
