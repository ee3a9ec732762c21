package dev.roadrunner.spe;

/**
 * The elements of a DMA list. Each is a {@code long} in local store:
 *
 * <pre>
 * bit 63: stall and notify | 62-47: unused | 46-32: size | 31-0: low half of the address
 * </pre>
 */
public final class ListElement {
  /** The most elements in a list. */
  public static final int MAX_COUNT = 2048;

  private static final int SIZE_MASK = 0x7fff;

  private ListElement() {}

  /** An element that moves {@code bytes} at the low half of an effective address. */
  public static long of(long address, int bytes) {
    if (bytes < 0 || bytes > Dma.MAX_BYTES) {
      throw new DmaException("size error: a list element moves 0 to 16384 bytes, not " + bytes);
    }
    return (long) bytes << 32 | lowAddress(address);
  }

  /** As {@link #of}, but the list stalls after this element unless it is the last. */
  public static long stalling(long address, int bytes) {
    return of(address, bytes) | Long.MIN_VALUE;
  }

  /** Whether an element has the stall-and-notify flag. */
  public static boolean stalls(long element) {
    return element < 0;
  }

  /** The number of bytes that an element moves. */
  public static int bytes(long element) {
    return (int) (element >>> 32) & SIZE_MASK;
  }

  /** The low half of an element's effective address. */
  public static long lowAddress(long element) {
    return element & 0xffff_ffffL;
  }
}
