package dev.roadrunner.dacs.trace;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/** The layout of the file's header and of chunks, as drawn in the package's description. */
final class Framing {
  /** The bytes 89 52 52 54 0D 0A 1A 0A, which a transfer as text would alter. */
  static final long MAGIC = 0x0A1A0A0D_54525289L;

  static final int VERSION = 1;
  static final int VERSION_OFFSET = 8;
  static final int FILE_HEADER_BYTES = 12;

  static final int LENGTH_CHECKSUM_OFFSET = 4;
  static final int RECORDS_CHECKSUM_OFFSET = 8;
  static final int CHUNK_HEADER_BYTES = 12;
  static final int MAX_CHUNK_BYTES = 16 << 20;

  private Framing() {}

  static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** The checksum of an array's first bytes. */
  static int checksum(byte[] bytes, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }
}
