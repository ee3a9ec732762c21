package dev.roadrunner.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.Map;

/** Streams JSON in the Trace Event Format, which Perfetto opens. Times are given in nanoseconds. */
final class TraceEvents implements Closeable {
  private final JsonGenerator json;

  /** Takes the stream over. */
  TraceEvents(OutputStream out) throws IOException {
    json =
        new ObjectMapper()
            .disable(SerializationFeature.FLUSH_AFTER_WRITE_VALUE)
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .createGenerator(out);
    json.writeStartObject();
    json.writeStringField("displayTimeUnit", "ns");
    json.writeArrayFieldStart("traceEvents");
  }

  void nameGroup(long group, String name) throws IOException {
    start("M", "process_name", group, group);
    end(Map.of("name", name));
  }

  /** Names a lane, and puts it in the order of its number. */
  void nameLane(long group, long lane, String name) throws IOException {
    start("M", "thread_name", group, lane);
    end(Map.of("name", name));
    start("M", "thread_sort_index", group, lane);
    end(Map.of("sort_index", lane));
  }

  /** A slice of a lane, whose slices must nest. */
  void slice(long group, long lane, String name, long start, long nanos, Map<String, ?> details)
      throws IOException {
    start("X", name, group, lane);
    writeMicros("ts", start);
    writeMicros("dur", nanos);
    end(details);
  }

  /** Begins a span of a group. Spans with one id must nest, and others may overlap them. */
  void beginSpan(long group, long id, String name, long time, Map<String, ?> details)
      throws IOException {
    startSpanEvent("b", group, id, name, time);
    end(details);
  }

  void endSpan(long group, long id, String name, long time) throws IOException {
    startSpanEvent("e", group, id, name, time);
    end(Map.of());
  }

  /** A moment that concerns the whole trace. */
  void mark(String name, long time) throws IOException {
    start("i", name, 0, 0);
    json.writeStringField("s", "g");
    writeMicros("ts", time);
    end(Map.of());
  }

  private void startSpanEvent(String phase, long group, long id, String name, long time)
      throws IOException {
    start(phase, name, group, group);
    json.writeStringField("cat", "task");
    json.writeObjectField("id2", Map.of("local", "0x" + Long.toHexString(id)));
    writeMicros("ts", time);
  }

  private void start(String phase, String name, long group, long lane) throws IOException {
    json.writeStartObject();
    json.writeStringField("ph", phase);
    json.writeStringField("name", name);
    json.writeNumberField("pid", group);
    json.writeNumberField("tid", lane);
  }

  private void writeMicros(String field, long nanos) throws IOException {
    json.writeNumberField(field, BigDecimal.valueOf(nanos, 3));
  }

  private void end(Map<String, ?> details) throws IOException {
    if (!details.isEmpty()) {
      json.writeObjectField("args", details);
    }
    json.writeEndObject();
  }

  /** Ends the JSON, and closes the stream. */
  @Override
  public void close() throws IOException {
    json.close();
  }
}
