package dev.roadrunner.executor.engine;

import java.util.Arrays;

/**
 * An explicit block's parameters and transfer lists, as a reusable string of words. It is a
 * sequence of items, each led by a word that gives its kind:
 *
 * <pre>
 * LONG, DOUBLE or ITERATIONS, bits
 * operand number, first, count, rows, stride     (in elements)
 * </pre>
 */
public final class Descriptor {
  /** Leads an integer parameter. */
  public static final long LONG = -1;

  /** Leads a floating-point parameter. */
  public static final long DOUBLE = -2;

  /** Leads the number of calls of a multi-use block. It has the form of a parameter. */
  public static final long ITERATIONS = -3;

  /** The length of a parameter. */
  public static final int PARAMETER_WORDS = 2;

  /** The length of a list entry. */
  public static final int ENTRY_WORDS = 5;

  private long[] words = new long[16];
  private int length;

  /** Appends a parameter. */
  public void addParameter(long kind, long bits) {
    int at = length;
    resize(at + PARAMETER_WORDS);
    words[at] = kind;
    words[at + 1] = bits;
  }

  /** Appends a list entry. */
  public void addEntry(int operand, long first, long count, long rows, long stride) {
    int at = length;
    resize(at + ENTRY_WORDS);
    words[at] = operand;
    words[at + 1] = first;
    words[at + 2] = count;
    words[at + 3] = rows;
    words[at + 4] = stride;
  }

  /** Sets the length, keeping the words before it. */
  public void resize(int length) {
    if (length > words.length) {
      words = Arrays.copyOf(words, 2 * length);
    }
    this.length = length;
  }

  /** The words, of which {@link #length} count. */
  public long[] words() {
    return words;
  }

  /** The number of words. */
  public int length() {
    return length;
  }
}
