package dev.roadrunner.alf;

/**
 * The gather and scatter lists of the block being built. Not thread-safe.
 *
 * <p>Each call adds an entry to a buffer's list. Entries count in elements, and lie packed in the
 * buffer in the order given. One that leaves its segment, overflows its buffer or would write a
 * table throws {@code IllegalArgumentException} and discards the block being built.
 *
 * @param <L> the lists' own type
 */
public interface TransferLists<L extends TransferLists<L>> {
  /** Gathers {@code count} elements from {@code first} on. */
  default L in(int buffer, long first, long count) {
    return in(buffer, first, count, 1, count);
  }

  /** Gathers {@code rows} runs of {@code count} elements that start {@code stride} apart. */
  L in(int buffer, long first, long count, long rows, long stride);

  /** Scatters {@code count} elements to {@code first} on. */
  default L out(int buffer, long first, long count) {
    return out(buffer, first, count, 1, count);
  }

  /** Scatters {@code rows} runs of {@code count} elements that start {@code stride} apart. */
  L out(int buffer, long first, long count, long rows, long stride);

  /** Gathers, and later scatters, {@code count} elements from {@code first} on. */
  default L inOut(int buffer, long first, long count) {
    return inOut(buffer, first, count, 1, count);
  }

  /** Gathers, and later scatters, {@code rows} runs that start {@code stride} apart. */
  L inOut(int buffer, long first, long count, long rows, long stride);
}
