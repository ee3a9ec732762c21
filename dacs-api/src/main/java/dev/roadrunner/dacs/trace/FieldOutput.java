package dev.roadrunner.dacs.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A growing array of encoded fields. */
final class FieldOutput {
  private static final int MAX_NUMBER_BYTES = 10;

  /** Keeps every record far smaller than a chunk may be. */
  private static final int MAX_TEXT_CHARS = 16_384;

  private byte[] bytes = new byte[128];
  private int length;

  void number(long value) {
    reserve(MAX_NUMBER_BYTES);
    long rest = value;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      bytes[length++] = (byte) (rest | 0x80);
    }
    bytes[length++] = (byte) rest;
  }

  void numbers(long... values) {
    for (long value : values) {
      number(value);
    }
  }

  void text(String value) {
    int end = Math.min(value.length(), MAX_TEXT_CHARS);
    if (end < value.length() && Character.isLowSurrogate(value.charAt(end))) {
      end--;
    }
    byte[] utf8 = value.substring(0, end).getBytes(UTF_8);
    number(utf8.length);
    append(utf8, utf8.length);
  }

  /** Moves the other's bytes to the end of these. */
  void take(FieldOutput other) {
    append(other.bytes, other.length);
    other.clear();
  }

  private void append(byte[] more, int count) {
    reserve(count);
    System.arraycopy(more, 0, bytes, length, count);
    length += count;
  }

  private void reserve(int count) {
    if (count > bytes.length - length) {
      bytes = Arrays.copyOf(bytes, 2 * (length + count));
    }
  }

  byte[] array() {
    return bytes;
  }

  int length() {
    return length;
  }

  void clear() {
    length = 0;
  }
}
