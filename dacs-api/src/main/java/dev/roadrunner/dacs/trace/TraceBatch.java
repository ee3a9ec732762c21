package dev.roadrunner.dacs.trace;

/**
 * Encoded records on their way to a {@link TraceWriter}, so that threads can encode side by side
 * and take turns only to hand over. Not thread-safe.
 */
public final class TraceBatch {
  /** The size from which a batch should be handed over. */
  private static final int FULL_BYTES = 32 << 10;

  final FieldOutput records = new FieldOutput();
  private final FieldOutput fields = new FieldOutput();

  /** Makes an empty batch. */
  public TraceBatch() {}

  /** Encodes a record. Texts keep their first 16,384 chars. */
  public void add(TraceRecord record) {
    records.number(Kinds.encode(record, fields));
    records.number(fields.length());
    records.take(fields);
  }

  /** Whether it is time to hand the batch over. */
  public boolean isFull() {
    return records.length() >= FULL_BYTES;
  }

  /** Drops the records. */
  public void clear() {
    records.clear();
  }
}
