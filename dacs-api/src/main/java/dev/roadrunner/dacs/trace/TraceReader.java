package dev.roadrunner.dacs.trace;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a trace of this or any earlier release, holding one chunk at a time. Any call may block on
 * the stream, which stays the caller's to close. Not thread-safe.
 */
public final class TraceReader {
  private final InputStream in;
  private FieldInput chunk = new FieldInput(new byte[0], 0, 0);
  private long chunkOffset;
  private long nextChunkOffset = Framing.FILE_HEADER_BYTES;
  private boolean whole;
  private boolean ended;

  /**
   * Reads the header.
   *
   * @throws TraceFormatException if this is no trace, or its format is newer than this release
   */
  public TraceReader(InputStream in) throws IOException {
    this.in = in;
    ByteBuffer header = Framing.littleEndian(in.readNBytes(Framing.FILE_HEADER_BYTES));
    if (header.limit() < Framing.FILE_HEADER_BYTES) {
      throw new TraceFormatException(
          "not a Roadrunner trace: it has only " + header.limit() + " bytes");
    }
    long version = Integer.toUnsignedLong(header.getInt(Framing.VERSION_OFFSET));
    if (header.getLong(0) != Framing.MAGIC || version == 0) {
      throw new TraceFormatException("not a Roadrunner trace");
    }
    if (version > Framing.VERSION) {
      throw new TraceFormatException(
          "the trace has format %d, but this release reads only up to %d; use a newer one"
              .formatted(version, Framing.VERSION));
    }
  }

  /**
   * The next record of a kind that this release knows, or null at the end.
   *
   * @throws TraceFormatException if the trace is damaged here; the records before were sound
   */
  public @Nullable TraceRecord next() throws IOException {
    try {
      while (!ended) {
        if (!chunk.hasMore()) {
          ended = !readChunk();
          continue;
        }
        TraceRecord record = Kinds.decode(chunk.count(), chunk.sized());
        if (record != null) {
          return record;
        }
      }
      return null;
    } catch (DataFormatException e) {
      throw new TraceFormatException(
          "the trace is damaged in the chunk at byte " + chunkOffset + ": " + e.getMessage());
    }
  }

  /**
   * Whether the trace stops before its writer had finished it.
   *
   * @throws IllegalStateException until {@link #next} has returned null
   */
  public boolean isCutShort() {
    if (!ended) {
      throw new IllegalStateException("read the trace to its end first");
    }
    return !whole;
  }

  /** Says whether there was another complete chunk. */
  private boolean readChunk() throws IOException, DataFormatException {
    chunkOffset = nextChunkOffset;
    byte[] headerBytes = in.readNBytes(Framing.CHUNK_HEADER_BYTES);
    whole &= headerBytes.length == 0;
    if (headerBytes.length < Framing.CHUNK_HEADER_BYTES) {
      return false;
    }
    ByteBuffer header = Framing.littleEndian(headerBytes);
    verify(headerBytes, Integer.BYTES, header.getInt(Framing.LENGTH_CHECKSUM_OFFSET));
    int length = header.getInt(0);
    if (length < 0 || length > Framing.MAX_CHUNK_BYTES) {
      throw new DataFormatException("it is longer than the format allows");
    }
    byte[] records = in.readNBytes(length);
    if (records.length < length) {
      return false;
    }
    verify(records, length, header.getInt(Framing.RECORDS_CHECKSUM_OFFSET));
    chunk = new FieldInput(records, 0, length);
    nextChunkOffset += Framing.CHUNK_HEADER_BYTES + length;
    whole = length == 0;
    return true;
  }

  private static void verify(byte[] bytes, int length, int checksum) throws DataFormatException {
    if (Framing.checksum(bytes, length) != checksum) {
      throw new DataFormatException("its checksum is wrong");
    }
  }
}
