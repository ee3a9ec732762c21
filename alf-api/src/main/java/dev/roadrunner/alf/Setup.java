package dev.roadrunner.alf;

import java.io.Serializable;
import java.lang.foreign.MemorySegment;

/** Prepares a task context or the identity of a reduction. */
@FunctionalInterface
public interface Setup extends Serializable {
  /** Writes the starting state into {@code state}, which is valid only during the call. */
  void setUp(MemorySegment state);
}
