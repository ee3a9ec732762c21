package dev.roadrunner.alf;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.function.IntConsumer;

/**
 * A way to combine what all blocks found into one result, with the same bits on any pool and in any
 * mode. A reduction is an immutable key that holds no result, so any number of tasks may share one.
 *
 * {@snippet :
 * Reduction.OfDouble sum = Reduction.sumOfDoubles();
 * SpeKernel kernel = block -> sum.add(block, block.count());
 * double total = alf.task(kernel).range(n).reduce(sum).submit().result(sum);
 * }
 *
 * @param <R> the type of the result
 */
public abstract sealed class Reduction<R> implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MAX_BYTES = 1 << 30;

  private final int byteSize;

  private Reduction(long byteSize) {
    if (byteSize < 1 || byteSize > MAX_BYTES) {
      throw new IllegalArgumentException(
          "a reduction holds from 1 byte to 1 GB, but this one needs " + byteSize + " bytes");
    }
    this.byteSize = (int) byteSize;
  }

  /** A sum, which is 0 over no values. */
  public static OfDouble sumOfDoubles() {
    return new OfDouble(Operator.SUM, 0);
  }

  /** The least value as {@link Math#min(double, double)} finds it; positive infinity over none. */
  public static OfDouble minOfDoubles() {
    return new OfDouble(Operator.MIN, Double.POSITIVE_INFINITY);
  }

  /** The greatest value; negative infinity over none. */
  public static OfDouble maxOfDoubles() {
    return new OfDouble(Operator.MAX, Double.NEGATIVE_INFINITY);
  }

  /** A sum that wraps as {@code long} does, and is 0 over no values. */
  public static OfLong sumOfLongs() {
    return new OfLong(Operator.SUM, 0);
  }

  /** The least value; {@code Long.MAX_VALUE} over none. */
  public static OfLong minOfLongs() {
    return new OfLong(Operator.MIN, Long.MAX_VALUE);
  }

  /** The greatest value; {@code Long.MIN_VALUE} over none. */
  public static OfLong maxOfLongs() {
    return new OfLong(Operator.MAX, Long.MIN_VALUE);
  }

  /** Counts in bins numbered from 0. */
  public static Histogram histogram(int bins) {
    return new Histogram(bins);
  }

  /**
   * A custom reduction, whose result is a heap segment with this layout.
   *
   * @param layout of a partial result, aligned to at most 8 bytes
   * @param identity turns zeroed memory into the result over no values
   * @param merge is associative, at least up to rounding; it need not be commutative
   */
  public static Reduction<MemorySegment> of(MemoryLayout layout, Setup identity, Merge merge) {
    if (layout.byteAlignment() > Long.BYTES) {
      throw new IllegalArgumentException(
          "a reduction is aligned to at most 8 bytes, but " + layout + " asks for more");
    }
    return new Custom(layout.byteSize(), identity, merge);
  }

  /** The size of a partial result. */
  public final int byteSize() {
    return byteSize;
  }

  /** For runtimes: turns zeroed memory into the identity. */
  public abstract void identity(MemorySegment partial);

  /** For runtimes: folds {@code from} into {@code into}, which covers earlier blocks. */
  public abstract void merge(MemorySegment into, MemorySegment from);

  /** For runtimes: whether every order and grouping of merges gives the same bits. */
  public abstract boolean isOrderFree();

  /** For runtimes: turns the last partial into a result that shares no memory with it. */
  public abstract R result(MemorySegment partial);

  private enum Operator {
    SUM,
    MIN,
    MAX
  }

  /** A sum, minimum or maximum of doubles. */
  public static final class OfDouble extends Reduction<Double> {
    private static final long serialVersionUID = 1;

    private final Operator operator;
    private final double identity;

    private OfDouble(Operator operator, double identity) {
      super(Double.BYTES);
      this.operator = operator;
      this.identity = identity;
    }

    /** Contributes a value. It is fastest to combine in a local variable and add once a block. */
    public void add(WorkBlock block, double value) {
      fold(block.partial(this), value);
    }

    private void fold(MemorySegment partial, double value) {
      double held = partial.get(JAVA_DOUBLE, 0);
      partial.set(
          JAVA_DOUBLE,
          0,
          switch (operator) {
            case SUM -> held + value;
            case MIN -> Math.min(held, value);
            case MAX -> Math.max(held, value);
          });
    }

    @Override
    public void identity(MemorySegment partial) {
      partial.set(JAVA_DOUBLE, 0, identity);
    }

    @Override
    public void merge(MemorySegment into, MemorySegment from) {
      fold(into, result(from));
    }

    @Override
    public boolean isOrderFree() {
      return operator != Operator.SUM;
    }

    @Override
    public Double result(MemorySegment partial) {
      double value = partial.get(JAVA_DOUBLE, 0);
      // Which of several NaNs survives depends on the order of merges and on the compiler.
      return Double.isNaN(value) ? Double.NaN : value;
    }
  }

  /** A sum, minimum or maximum of longs. */
  public static final class OfLong extends Reduction<Long> {
    private static final long serialVersionUID = 1;

    private final Operator operator;
    private final long identity;

    private OfLong(Operator operator, long identity) {
      super(Long.BYTES);
      this.operator = operator;
      this.identity = identity;
    }

    /** Contributes a value. It is fastest to combine in a local variable and add once a block. */
    public void add(WorkBlock block, long value) {
      fold(block.partial(this), value);
    }

    private void fold(MemorySegment partial, long value) {
      long held = partial.get(JAVA_LONG, 0);
      partial.set(
          JAVA_LONG,
          0,
          switch (operator) {
            case SUM -> held + value;
            case MIN -> Math.min(held, value);
            case MAX -> Math.max(held, value);
          });
    }

    @Override
    public void identity(MemorySegment partial) {
      partial.set(JAVA_LONG, 0, identity);
    }

    @Override
    public void merge(MemorySegment into, MemorySegment from) {
      fold(into, result(from));
    }

    @Override
    public boolean isOrderFree() {
      return true;
    }

    @Override
    public Long result(MemorySegment partial) {
      return partial.get(JAVA_LONG, 0);
    }
  }

  /** Counts in bins. The partial result is an array of longs. */
  public static final class Histogram extends Reduction<long[]> {
    private static final long serialVersionUID = 1;

    private Histogram(int bins) {
      super((long) bins * Long.BYTES);
    }

    /** Counts one more in a bin. In a loop, {@link #counter} takes half the time. */
    public void add(WorkBlock block, int bin) {
      counter(block).accept(bin);
    }

    /**
     * Counts each bin that it is given, until the kernel returns. It throws {@code
     * IndexOutOfBoundsException} if there is no such bin.
     */
    public IntConsumer counter(WorkBlock block) {
      MemorySegment counts = block.partial(this);
      int bins = byteSize() / Long.BYTES;
      return bin ->
          counts.setAtIndex(
              JAVA_LONG, Objects.checkIndex(bin, bins), counts.getAtIndex(JAVA_LONG, bin) + 1);
    }

    @Override
    public void identity(MemorySegment partial) {}

    @Override
    public void merge(MemorySegment into, MemorySegment from) {
      for (long at = 0; at < byteSize(); at += Long.BYTES) {
        into.set(JAVA_LONG, at, into.get(JAVA_LONG, at) + from.get(JAVA_LONG, at));
      }
    }

    @Override
    public boolean isOrderFree() {
      return true;
    }

    @Override
    public long[] result(MemorySegment partial) {
      return partial.toArray(JAVA_LONG);
    }
  }

  private static final class Custom extends Reduction<MemorySegment> {
    private static final long serialVersionUID = 1;

    private final Setup identity;
    private final Merge merge;

    private Custom(long byteSize, Setup identity, Merge merge) {
      super(byteSize);
      this.identity = requireNonNull(identity, "identity");
      this.merge = requireNonNull(merge, "merge");
    }

    @Override
    public void identity(MemorySegment partial) {
      identity.setUp(partial);
    }

    @Override
    public void merge(MemorySegment into, MemorySegment from) {
      merge.merge(into, from);
    }

    @Override
    public boolean isOrderFree() {
      return false;
    }

    @Override
    public MemorySegment result(MemorySegment partial) {
      long[] words = new long[Math.ceilDiv(byteSize(), Long.BYTES)];
      return MemorySegment.ofArray(words).asSlice(0, byteSize()).copyFrom(partial);
    }
  }
}
