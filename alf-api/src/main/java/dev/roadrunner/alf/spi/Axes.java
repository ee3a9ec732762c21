package dev.roadrunner.alf.spi;

import java.io.Serializable;

/** A number for each of three axes. Data of lower rank uses the innermost ones. */
public record Axes(long plane, long row, long column) implements Serializable {
  /** Zero on every axis. */
  public static final Axes ZERO = new Axes(0, 0, 0);

  /** One on every axis. */
  public static final Axes ONE = new Axes(1, 1, 1);

  /** One to three values, outermost first, with {@code missing} for the axes before them. */
  public static Axes of(long missing, long... values) {
    int rank = values.length;
    return new Axes(
        rank > 2 ? values[0] : missing, rank > 1 ? values[rank - 2] : missing, values[rank - 1]);
  }

  /** The value for an axis, from 0 for planes to 2 for columns. */
  public long get(int axis) {
    return axis == 0 ? plane : axis == 1 ? row : column;
  }

  /** A copy with one value changed. */
  public Axes with(int axis, long value) {
    return new Axes(axis == 0 ? value : plane, axis == 1 ? value : row, axis == 2 ? value : column);
  }

  /** This plus a multiple of another, axis by axis. */
  public Axes plus(Axes other, long times) {
    return new Axes(
        plane + times * other.plane, row + times * other.row, column + times * other.column);
  }

  /** The row-major index of a cell in a box with these extents. */
  public long index(long z, long y, long x) {
    return (z * row + y) * column + x;
  }

  /** The product of the three. */
  public long volume() {
    return plane * row * column;
  }
}
