package dev.roadrunner.samples.linpack;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.SpeKernel;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;

/**
 * The matrix [A b], stored as strips of {@link #WIDTH} columns, one row after another within a
 * strip. Any run of a strip's rows is contiguous, so it is one transfer, and is already in the
 * order that {@link Tile} reads. Zeros pad the matrix to a square of whole strips.
 */
final class StripMatrix {
  /** The columns in a strip: three 512-bit vectors. */
  static final int WIDTH = 24;

  /** One row of one strip. */
  static final MemoryLayout ROW = MemoryLayout.sequenceLayout(WIDTH, JAVA_DOUBLE);

  static final long ROW_BYTES = (long) WIDTH * Double.BYTES;

  private final int n;
  private final MemorySegment data;

  StripMatrix(Alf alf, int n) {
    this.n = n;
    data = alf.allocate(ROW, (long) strips() * height());
  }

  /** The number of equations, which is also the column of b. */
  int n() {
    return n;
  }

  int strips() {
    return n / WIDTH + 1;
  }

  int height() {
    return strips() * WIDTH;
  }

  /** Everything, as strips by rows. */
  Grid grid() {
    return Grid.of(data, ROW, strips(), height());
  }

  /** The rows of a strip from {@code from} up to {@code to}. */
  MemorySegment rows(int strip, int from, int to) {
    return data.asSlice(((long) strip * height() + from) * ROW_BYTES, (to - from) * ROW_BYTES);
  }

  double get(int row, int column) {
    return rows(column / WIDTH, row, row + 1).getAtIndex(JAVA_DOUBLE, column % WIDTH);
  }

  /** Overwrites everything, padding included. */
  void generate(Alf alf, LinearSystem.Entries entries) {
    // The kernel captures these copies, and not the matrix.
    int n = n();
    int height = height();
    SpeKernel generate =
        block -> {
          MemorySegment out = block.out(0);
          for (long i = 0; i < block.count(); i++) {
            int row = (int) ((block.first() + i) % height);
            int left = (int) ((block.first() + i) / height) * WIDTH;
            for (int j = 0; j < WIDTH; j++) {
              boolean padding = row >= n || left + j > n;
              double entry = padding ? 0 : entries.at(row, left + j);
              out.setAtIndex(JAVA_DOUBLE, i * WIDTH + j, entry);
            }
          }
        };
    alf.task(generate).named("generate").out(data, ROW).submit().await();
  }
}
