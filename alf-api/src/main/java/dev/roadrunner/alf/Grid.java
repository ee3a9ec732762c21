package dev.roadrunner.alf;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An immutable view of a segment as cells on one, two or three axes. Axes are listed outermost
 * first: planes, rows, columns. No method copies data.
 */
public final class Grid {
  private final MemorySegment data;
  private final MemoryLayout element;
  private final long origin;
  private final Axis[] axes;

  /** Strides count elements. The margins count the enclosing grid's cells on each side. */
  private record Axis(long extent, long stride, long before, long after) {}

  private Grid(MemorySegment data, MemoryLayout element, long origin, Axis[] axes) {
    this.data = data;
    this.element = element;
    this.origin = origin;
    this.axes = axes;
  }

  /** The whole segment as a one-dimensional array. */
  public static Grid of(MemorySegment data, MemoryLayout element) {
    return new Grid(data, element, 0, new Axis[] {new Axis(length(data, element), 1, 0, 0)});
  }

  /** The whole segment as a dense row-major grid with these extents. */
  public static Grid of(MemorySegment data, MemoryLayout element, long... extents) {
    long[] strides = new long[extents.length];
    long cells = 1;
    for (int axis = extents.length - 1; axis >= 0; axis--) {
      strides[axis] = cells;
      cells = multiplyAdd(cells, Math.max(extents[axis], 0), 0);
    }
    Grid grid = strided(data, element, extents, strides);
    if (cells != length(data, element)) {
      throw new IllegalArgumentException(
          "a grid of %s has %d cells, but the segment holds %d; slice it to fit"
              .formatted(grid, cells, length(data, element)));
    }
    return grid;
  }

  /**
   * A grid that starts at the segment's first element and has any strides, such as padded rows or
   * column-major order. A stride of 0 repeats an input along that axis.
   *
   * @param strides the distance in elements between neighbours on each axis
   */
  public static Grid strided(
      MemorySegment data, MemoryLayout element, long[] extents, long[] strides) {
    if (extents.length < 1 || extents.length > 3 || strides.length != extents.length) {
      throw new IllegalArgumentException(
          "a grid has 1 to 3 axes and a stride for each, but got %d extents and %d strides"
              .formatted(extents.length, strides.length));
    }
    Axis[] axes = new Axis[extents.length];
    long cells = 1;
    long reach = 1;
    for (int axis = 0; axis < axes.length; axis++) {
      if (extents[axis] < 0 || strides[axis] < 0) {
        throw new IllegalArgumentException(
            "extents %s and strides %s must not be negative"
                .formatted(Arrays.toString(extents), Arrays.toString(strides)));
      }
      axes[axis] = new Axis(extents[axis], strides[axis], 0, 0);
      cells = multiplyAdd(cells, extents[axis], 0);
      reach = multiplyAdd(Math.max(extents[axis] - 1, 0), strides[axis], reach);
    }
    Grid grid = new Grid(data, element, 0, axes);
    long length = length(data, element);
    if (cells > 0 && reach > length) {
      throw new IllegalArgumentException(
          "a grid of %s needs %d elements, but the segment holds %d"
              .formatted(grid, reach, length));
    }
    return grid;
  }

  /** The {@code count} cells of an array from {@code first} on. */
  public Grid sub(long first, long count) {
    return cut(new long[] {first}, new long[] {count});
  }

  /** A rectangle of a two-dimensional grid. */
  public Grid sub(long row, long column, long rows, long columns) {
    return cut(new long[] {row, column}, new long[] {rows, columns});
  }

  /** A box of a three-dimensional grid. */
  public Grid sub(long plane, long row, long column, long planes, long rows, long columns) {
    return cut(new long[] {plane, row, column}, new long[] {planes, rows, columns});
  }

  /** Every {@code steps[axis]}-th cell along each axis, starting with the first. */
  public Grid step(long... steps) {
    requireRank("step", steps.length);
    Axis[] stepped = new Axis[axes.length];
    for (int i = 0; i < axes.length; i++) {
      Axis axis = axes[i];
      long step = steps[i];
      if (step < 1) {
        throw new IllegalArgumentException("a step must be at least 1, but is " + step);
      }
      long extent = Math.ceilDiv(axis.extent, step);
      long after = Math.ceilDiv(axis.extent + axis.after, step) - extent;
      stepped[i] = new Axis(extent, multiplyAdd(axis.stride, step, 0), axis.before / step, after);
    }
    return new Grid(data, element, origin, stepped);
  }

  /** The same cells with the axes in reverse order, so that rows become columns. */
  public Grid transposed() {
    return new Grid(data, element, origin, List.of(axes).reversed().toArray(Axis[]::new));
  }

  /** The segment that holds the cells. */
  public MemorySegment data() {
    return data;
  }

  /** The layout of one cell. */
  public MemoryLayout element() {
    return element;
  }

  /** The number of axes. */
  public int rank() {
    return axes.length;
  }

  /** The number of cells along an axis. */
  public long extent(int axis) {
    return axes[axis].extent;
  }

  /** The distance in elements between neighbours along an axis. */
  public long stride(int axis) {
    return axes[axis].stride;
  }

  /** How many cells of an enclosing grid lie on both sides of this one along an axis. */
  public long margin(int axis) {
    return Math.min(axes[axis].before, axes[axis].after);
  }

  /** The element index in {@link #data} of the first cell. */
  public long origin() {
    return origin;
  }

  /** The extents, as in {@code 480 x 640}. */
  @Override
  public String toString() {
    return Stream.of(axes).map(axis -> "" + axis.extent).collect(Collectors.joining(" x "));
  }

  private Grid cut(long[] first, long[] counts) {
    requireRank("sub", first.length);
    Axis[] cut = new Axis[axes.length];
    long start = origin;
    for (int i = 0; i < axes.length; i++) {
      Axis axis = axes[i];
      if (first[i] < 0 || counts[i] < 0 || counts[i] > axis.extent - first[i]) {
        throw new IllegalArgumentException(
            "a sub-grid of %s cells at %s leaves the grid of %s"
                .formatted(Arrays.toString(counts), Arrays.toString(first), this));
      }
      long rest = axis.extent - first[i] - counts[i];
      cut[i] = new Axis(counts[i], axis.stride, axis.before + first[i], axis.after + rest);
      start += first[i] * axis.stride;
    }
    return new Grid(data, element, start, cut);
  }

  private void requireRank(String method, int rank) {
    if (rank != axes.length) {
      throw new IllegalArgumentException(
          "%s was given %d axes, but the grid of %s has %d"
              .formatted(method, rank, this, axes.length));
    }
  }

  private static long length(MemorySegment data, MemoryLayout element) {
    long size = requireNonNull(element, "element").byteSize();
    long bytes = requireNonNull(data, "data").byteSize();
    if (size == 0 || (size & (element.byteAlignment() - 1)) != 0) {
      throw new IllegalArgumentException(
          "the layout %s cannot be an array element: its size, %d, must be a positive multiple of its alignment, %d; add padding"
              .formatted(element, size, element.byteAlignment()));
    }
    if (bytes % size != 0) {
      throw new IllegalArgumentException(
          "a segment of %d bytes is not a whole number of %d-byte elements".formatted(bytes, size));
    }
    return bytes / size;
  }

  private static long multiplyAdd(long a, long b, long c) {
    try {
      return Math.addExact(Math.multiplyExact(a, b), c);
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException("the grid is too large to index with a long", e);
    }
  }
}
