package dev.roadrunner.dacs.trace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TraceFormatTest {
  /** What format-1.rrt holds. That file stands for users' stored traces: never write it anew. */
  private static final List<TraceRecord> STORED =
      List.of(
          new TraceRecord.Origin(1_798_900_000_000_000L),
          new TraceRecord.Element(1, 0, "host", 4242),
          new TraceRecord.PoolOpened(3, 1, 1_000, "STAGED", 8, 262_144),
          new TraceRecord.TaskSubmitted(7, 3, 2_000, "\"größe\"\n<😀>", 2, 12, 4, 5, 6, 960, 480),
          new TraceRecord.Dependency(7, 6),
          new TraceRecord.Barrier(7, 9),
          new TraceRecord.TaskReady(7, 3_000),
          new TraceRecord.Transfer(3, 5, 7, 4_100, 200, 1L << 31, 960, 16),
          new TraceRecord.Block(3, 5, 7, 4_400, 5_000_000_000L, 11, 120),
          new TraceRecord.Run(3, 5, 7, 4_000, 5_000_001_000L, 11, 1),
          new TraceRecord.TaskEnded(7, 5_000_006_000L, "SUCCEEDED"),
          new TraceRecord.PoolClosed(3, Long.MAX_VALUE));

  private record Contents(List<TraceRecord> records, boolean cutShort) {}

  private static Contents read(byte[] trace) throws IOException {
    TraceReader reader = new TraceReader(new ByteArrayInputStream(trace));
    List<TraceRecord> records = new ArrayList<>();
    for (TraceRecord record = reader.next(); record != null; record = reader.next()) {
      records.add(record);
    }
    return new Contents(records, reader.isCutShort());
  }

  /** A whole trace with a chunk for each record. */
  private static byte[] write(List<TraceRecord> records) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    TraceWriter writer = TraceWriter.start(out);
    for (TraceRecord record : records) {
      writer.write(record);
      writer.flush();
    }
    writer.finish();
    return out.toByteArray();
  }

  /** A trace with one chunk of these bytes, and sound checksums. */
  private static byte[] withChunk(String hex) throws IOException {
    TraceBatch batch = new TraceBatch();
    byte[] bytes = HexFormat.ofDelimiter(" ").parseHex(hex);
    for (int i = 0; i < bytes.length; i++) {
      batch.records.number(0);
    }
    System.arraycopy(bytes, 0, batch.records.array(), 0, bytes.length);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    TraceWriter writer = TraceWriter.start(out);
    writer.write(batch);
    writer.finish();
    return out.toByteArray();
  }

  @Test
  void aStoredTraceOfFormat1Opens() throws IOException {
    try (InputStream stored = TraceFormatTest.class.getResourceAsStream("format-1.rrt")) {
      assertThat(read(stored.readAllBytes())).isEqualTo(new Contents(STORED, false));
    }
  }

  @Test
  void everyKindComesBackAsWritten() throws IOException {
    assertThat(STORED.stream().<Class<?>>map(Object::getClass))
        .containsExactlyInAnyOrder(TraceRecord.class.getPermittedSubclasses());
    assertThat(read(write(STORED))).isEqualTo(new Contents(STORED, false));
  }

  @Test
  void numbersOfEveryWidthComeBack() throws IOException {
    List<TraceRecord> records =
        LongStream.range(0, Long.SIZE)
            .<TraceRecord>mapToObj(bit -> new TraceRecord.TaskReady(1L << bit, (1L << bit) - 1))
            .toList();
    assertThat(read(write(records)).records()).isEqualTo(records);
  }

  @Test
  void laterKindsAndFieldsAreSkippedAndMissingFieldsAreEmpty() throws IOException {
    String laterKind = "c8 01 03 ff ff ff";
    String readyWithALaterField = "07 05 09 ac 02 01 41";
    String endedWithOneField = "08 01 09";
    byte[] trace = withChunk(String.join(" ", laterKind, readyWithALaterField, endedWithOneField));
    assertThat(read(trace).records())
        .containsExactly(new TraceRecord.TaskReady(9, 300), new TraceRecord.TaskEnded(9, 0, ""));
  }

  @Test
  void aTraceCutAnywhereGivesItsCompleteChunksAndSaysSo() throws IOException {
    byte[] whole = write(STORED);
    int complete = 0;
    for (int length = Framing.FILE_HEADER_BYTES; length < whole.length; length++) {
      if (complete < STORED.size()
          && write(STORED.subList(0, complete + 1)).length - Framing.CHUNK_HEADER_BYTES == length) {
        complete++;
      }
      assertThat(read(Arrays.copyOf(whole, length)))
          .isEqualTo(new Contents(STORED.subList(0, complete), true));
    }
    assertThat(complete).isEqualTo(STORED.size());
  }

  @Test
  void everyFlippedBitIsReported() throws IOException {
    byte[] whole = write(STORED);
    for (int bit = 0; bit < 8 * whole.length; bit++) {
      byte[] damaged = whole.clone();
      damaged[bit / 8] ^= (byte) (1 << (bit % 8));
      assertThatThrownBy(() -> read(damaged))
          .isInstanceOf(TraceFormatException.class)
          .hasMessageContaining(bit / 8 < Framing.FILE_HEADER_BYTES ? "trace" : "damaged");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"07 05 01", "07 01 80", "08 03 01 01 7f", "07 ff ff ff ff 7f"})
  void aMalformedRecordIsDamage(String chunk) {
    assertThatThrownBy(() -> read(withChunk(chunk)))
        .isInstanceOf(TraceFormatException.class)
        .hasMessageStartingWith("the trace is damaged in the chunk at byte 12: ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "RRT", "{\"traceEvents\": []}"})
  void aForeignFileIsRefused(String text) {
    assertThatThrownBy(() -> read(text.getBytes(UTF_8)))
        .isInstanceOf(TraceFormatException.class)
        .hasMessageStartingWith("not a Roadrunner trace");
  }

  @Test
  void aNewerFormatNamesBothVersions() throws IOException {
    byte[] trace = write(STORED);
    trace[Framing.VERSION_OFFSET] = 2;
    assertThatThrownBy(() -> read(trace))
        .isInstanceOf(TraceFormatException.class)
        .hasMessageContainingAll("format 2", "up to 1");
  }

  @Test
  void aResumedTraceIsWholeOnlyOnceFinishedAgain() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(write(STORED.subList(0, 1)));
    TraceWriter writer = TraceWriter.resume(out);
    writer.write(STORED.get(1));
    writer.flush();
    byte[] unfinished = out.toByteArray();
    assertThat(read(unfinished)).isEqualTo(new Contents(STORED.subList(0, 2), true));
    assertThat(read(Arrays.copyOf(unfinished, unfinished.length - 1)))
        .isEqualTo(new Contents(STORED.subList(0, 1), true));
    writer.finish();
    assertThat(read(out.toByteArray())).isEqualTo(new Contents(STORED.subList(0, 2), false));
  }

  @Test
  void theWriterHoldsBackLittle() throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    TraceWriter writer = TraceWriter.start(out);
    for (int task = 0; task < 100_000; task++) {
      writer.write(new TraceRecord.TaskReady(task, task));
    }
    assertThat(read(out.toByteArray()).records().size()).isGreaterThan(90_000);
  }

  @Test
  void anEndlessNameIsCutBetweenCharacters() throws IOException {
    TraceRecord named = new TraceRecord.Element(1, 0, "a" + "😀".repeat(100_000), 5);
    assertThat(read(write(List.of(named))).records())
        .containsExactly(new TraceRecord.Element(1, 0, "a" + "😀".repeat(8_191), 5));
  }
}
