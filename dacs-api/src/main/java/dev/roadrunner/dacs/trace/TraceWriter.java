package dev.roadrunner.dacs.trace;

import java.io.IOException;
import java.io.OutputStream;

/**
 * Writes a trace in bounded memory. Any call may block on the stream, which stays the caller's to
 * close. After an {@link IOException}, write nothing more: the trace then reads as cut short. Not
 * thread-safe.
 */
public final class TraceWriter {
  private final OutputStream out;
  private final TraceBatch chunk = new TraceBatch();

  private TraceWriter(OutputStream out) {
    this.out = out;
  }

  /** Starts a trace by writing its header. */
  public static TraceWriter start(OutputStream out) throws IOException {
    byte[] header = new byte[Framing.FILE_HEADER_BYTES];
    Framing.littleEndian(header).putLong(Framing.MAGIC).putInt(Framing.VERSION);
    out.write(header);
    return new TraceWriter(out);
  }

  /** Goes on with a trace, at the place where {@link #finish} left it. */
  public static TraceWriter resume(OutputStream out) {
    return new TraceWriter(out);
  }

  /** Adds a record, as {@link TraceBatch#add} does. */
  public void write(TraceRecord record) throws IOException {
    chunk.add(record);
    if (chunk.isFull()) {
      flush();
    }
  }

  /**
   * Adds a batch's records, and empties it.
   *
   * @throws IllegalArgumentException if it has grown beyond 8 MiB
   */
  public void write(TraceBatch batch) throws IOException {
    if (batch.records.length() > Framing.MAX_CHUNK_BYTES / 2) {
      throw new IllegalArgumentException("the batch is too large; write it once it isFull()");
    }
    chunk.records.take(batch.records);
    if (chunk.isFull()) {
      flush();
    }
  }

  /** Makes all records so far readable, even if the process is then killed. */
  public void flush() throws IOException {
    if (chunk.records.length() > 0) {
      writeChunk();
    }
  }

  /** Flushes, and marks the trace as whole. */
  public void finish() throws IOException {
    flush();
    writeChunk();
  }

  private void writeChunk() throws IOException {
    byte[] records = chunk.records.array();
    int length = chunk.records.length();
    chunk.clear();
    byte[] header = new byte[Framing.CHUNK_HEADER_BYTES];
    Framing.littleEndian(header)
        .putInt(length)
        .putInt(Framing.LENGTH_CHECKSUM_OFFSET, Framing.checksum(header, Integer.BYTES))
        .putInt(Framing.RECORDS_CHECKSUM_OFFSET, Framing.checksum(records, length));
    out.write(header);
    out.write(records, 0, length);
    out.flush();
  }
}
