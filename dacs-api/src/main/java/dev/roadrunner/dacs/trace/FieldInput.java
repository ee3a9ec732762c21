package dev.roadrunner.dacs.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.zip.DataFormatException;

/** Decodes the fields in a range of an array. Past its end, fields are 0 or empty. */
final class FieldInput {
  private final byte[] bytes;
  private final int end;
  private int position;

  FieldInput(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.position = start;
    this.end = end;
  }

  boolean hasMore() {
    return position < end;
  }

  long number() throws DataFormatException {
    if (!hasMore()) {
      return 0;
    }
    long value = 0;
    for (int shift = 0; shift < Long.SIZE && hasMore(); shift += 7) {
      byte next = bytes[position++];
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw new DataFormatException("a number does not end");
  }

  int count() throws DataFormatException {
    long value = number();
    if (value < 0 || value > Integer.MAX_VALUE) {
      throw new DataFormatException("a count is out of range");
    }
    return (int) value;
  }

  String text() throws DataFormatException {
    FieldInput utf8 = sized();
    return new String(bytes, utf8.position, utf8.end - utf8.position, UTF_8);
  }

  /** Reads a length, and splits off that many bytes. */
  FieldInput sized() throws DataFormatException {
    int length = count();
    if (length > end - position) {
      throw new DataFormatException("a length reaches past the end of what holds it");
    }
    position += length;
    return new FieldInput(bytes, position - length, position);
  }
}
