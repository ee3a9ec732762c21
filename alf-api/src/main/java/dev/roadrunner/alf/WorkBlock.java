package dev.roadrunner.alf;

import java.lang.foreign.MemorySegment;

/**
 * One call's share of a task. The block and its segments belong to the calling thread until the
 * kernel returns. No method blocks.
 *
 * <p>Buffers of each kind are numbered from 0 in the order that the task declared them. A buffer is
 * dense, row-major, exactly as long as its data, and aligned for its element layout.
 */
public interface WorkBlock {
  /** A read-only input, with its ghost zone if it has one. */
  MemorySegment in(int index);

  /** An output, of which the kernel must write every byte. Its content on entry is unspecified. */
  MemorySegment out(int index);

  /** A buffer that is loaded before the call and stored after it. */
  MemorySegment inOut(int index);

  /** A whole read-only table. */
  MemorySegment table(int index);

  /** A whole read-only region of any size, which stays in main memory. */
  MemorySegment shared(int index);

  /**
   * Working space, aligned to 64 bytes. Its content on entry is unspecified, but lasts through the
   * iterations of a multi-use block.
   */
  MemorySegment scratch();

  /** This instance's copy of the task context, kept from one block to the next. */
  MemorySegment context();

  /** The partial result to combine this block's values into. Never just overwrite it. */
  MemorySegment partial(Reduction<?> reduction);

  /** An integer parameter. Those of an explicit block are numbered after its task's. */
  long longParameter(int index);

  /** A floating-point parameter, or an integer one converted. */
  double doubleParameter(int index);

  /**
   * The number of elements, ghosts apart. For an explicit block, those in the task's first buffer:
   * {@code in(0)}, or else {@code out(0)}, or else {@code inOut(0)}; 1 if it has none.
   */
  long count();

  /**
   * The global index of element 0; in a grid, its row-major index. For an explicit block, the start
   * of the first entry for the task's first buffer, or the block's number if there is none.
   */
  long first();

  /** The tile's extent along the outermost of three axes; 1 if there are fewer. */
  long planes();

  /** The tile's rows; 1 for one-dimensional data. */
  long rows();

  /** The tile's extent along the innermost axis. */
  long columns();

  /** The tile's first plane in the grid. */
  long firstPlane();

  /** The tile's first row in the grid. */
  long firstRow();

  /** The tile's first column in the grid. */
  long firstColumn();

  /**
   * The element index in {@code in(input)} of a cell given relative to the tile. Coordinates below
   * 0 or past the tile reach the ghost zone. Cells of one row have consecutive indices.
   *
   * @throws IndexOutOfBoundsException if the cell is beyond the ghost zone
   */
  long inIndex(int input, long plane, long row, long column);

  /** As {@link #inIndex(int, long, long, long)}, for a two-dimensional grid. */
  default long inIndex(int input, long row, long column) {
    return inIndex(input, 0, row, column);
  }

  /**
   * The index in each ragged buffer of a row's first entry.
   *
   * @param row from 0 to {@link #count}, which gives the end of the last row
   */
  long rowStart(long row);

  /** Which call of a multi-use block this is, from 0. */
  long iteration();

  /** How many calls the block has; 1 unless it is multi-use. */
  long iterations();

  /** Whose context this call has: the SPE, unless the task has a fixed number of instances. */
  int instance();

  /** The block's number in its task, from 0. Explicit blocks are numbered as they are enqueued. */
  long number();

  /** The SPE that runs this call, from 0. No two kernels run on one SPE at once. */
  int spe();

  /** Whether the task was cancelled or has failed, so that a long kernel may return early. */
  boolean isCancelled();
}
