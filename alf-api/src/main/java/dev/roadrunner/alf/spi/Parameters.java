package dev.roadrunner.alf.spi;

import java.io.Serializable;
import java.util.Arrays;

/** An immutable list of scalar parameters. */
public final class Parameters implements Serializable {
  /** The most parameters that a kernel call has: one for each bit of {@link #doubles}. */
  public static final int MAX = Long.SIZE;

  /** The error for one more. */
  public static final String TOO_MANY =
      "a kernel call has at most " + MAX + " parameters; put the rest in a table";

  /** The empty list. */
  public static final Parameters NONE = new Parameters(new long[0], 0);

  private static final long serialVersionUID = 1;

  private final long[] bits;
  private final long doubles;

  private Parameters(long[] bits, long doubles) {
    this.bits = bits;
    this.doubles = doubles;
  }

  /** This list and one more: a long, or the raw bits of a double. */
  public Parameters plus(long value, boolean isDouble) {
    if (bits.length == MAX) {
      throw new IllegalArgumentException(TOO_MANY);
    }
    long[] more = Arrays.copyOf(bits, bits.length + 1);
    more[bits.length] = value;
    return new Parameters(more, isDouble ? doubles | 1L << bits.length : doubles);
  }

  /** How many there are. */
  public int count() {
    return bits.length;
  }

  /** A parameter's bits. */
  public long bits(int index) {
    return bits[index];
  }

  /** A mask with the bit of each floating-point parameter set. */
  public long doubles() {
    return doubles;
  }
}
