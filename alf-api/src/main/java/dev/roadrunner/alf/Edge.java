package dev.roadrunner.alf;

import java.lang.foreign.MemorySegment;

/** What a ghost zone holds where it reaches beyond its grid. Immutable. */
public sealed interface Edge {
  /** The nearest cell of the grid. */
  Edge CLAMP = Rule.CLAMP;

  /** The cells at the opposite side of the grid. */
  Edge PERIODIC = Rule.PERIODIC;

  /** The cells around a {@link Grid#sub sub-grid} in the grid that it was cut from. */
  Edge SURROUNDING = Rule.SURROUNDING;

  /**
   * A number, for elements that are a primitive or a sequence of one; an integer type must hold it
   * exactly. Zero suits any layout.
   */
  static Edge constant(double value) {
    return new Scalar(value);
  }

  /** As {@link #constant(double)}, for integers. */
  static Edge constant(long value) {
    return new Scalar(value);
  }

  /** The bytes of one element, such as a struct. They are copied when the task is described. */
  static Edge constant(MemorySegment element) {
    return new Element(element);
  }

  /** The rules that take their values from the data. */
  enum Rule implements Edge {
    /** See {@link Edge#CLAMP}. */
    CLAMP,
    /** See {@link Edge#PERIODIC}. */
    PERIODIC,
    /** See {@link Edge#SURROUNDING}. */
    SURROUNDING
  }

  /**
   * A constant number.
   *
   * @param value a {@code Long} or a {@code Double}
   */
  record Scalar(Number value) implements Edge {}

  /**
   * A constant element.
   *
   * @param bytes one element
   */
  record Element(MemorySegment bytes) implements Edge {}
}
