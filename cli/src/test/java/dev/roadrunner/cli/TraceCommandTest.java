package dev.roadrunner.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.roadrunner.dacs.trace.TraceRecord;
import dev.roadrunner.dacs.trace.TraceWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceCommandTest {
  private static final String NAME = "\"},\n\\ </script>\0😀";
  private static final List<TraceRecord> UNFINISHED =
      List.of(
          new TraceRecord.PoolOpened(1, 1, 0, "FAST", 1, 1024),
          new TraceRecord.PoolOpened(2, 1, 0, "STAGED", 2, 1024),
          new TraceRecord.TaskSubmitted(5, 2, 1_000, NAME, 3, 1, 1, 1, 8, 64, 32),
          new TraceRecord.Dependency(5, 4),
          new TraceRecord.TaskReady(5, 2_000),
          new TraceRecord.Transfer(2, 1, 5, 3_100, 200, 1, 64, 0),
          new TraceRecord.Block(2, 1, 5, 3_400, 1_001, 0, 8),
          new TraceRecord.Transfer(2, 1, 5, 4_500, 300, 8, 0, 32),
          new TraceRecord.Run(2, 1, 5, 3_000, 2_000, 0, 1));

  @TempDir Path folder;
  private Path trace;
  private Path json;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @BeforeEach
  void writeAWholeTrace() throws IOException {
    trace = folder.resolve("run.rrt");
    json = folder.resolve("run.rrt.json");
    write(Stream.of(new TraceRecord.TaskEnded(5, 6_000, "SUCCEEDED")));
  }

  /** Writes {@link #UNFINISHED} as one chunk, and then the rest. */
  private void write(Stream<TraceRecord> rest) throws IOException {
    try (OutputStream file = Files.newOutputStream(trace)) {
      TraceWriter writer = TraceWriter.start(file);
      for (TraceRecord record : UNFINISHED) {
        writer.write(record);
      }
      writer.flush();
      for (var records = rest.iterator(); records.hasNext(); ) {
        writer.write(records.next());
      }
      writer.finish();
    }
  }

  private int export(String... options) {
    return Roadrunner.commandLine()
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err))
        .execute(
            Stream.concat(Stream.of("trace", trace.toString()), Stream.of(options))
                .toArray(String[]::new));
  }

  private List<JsonNode> events(String phase) throws IOException {
    return new ObjectMapper()
        .readTree(json.toFile())
        .get("traceEvents")
        .valueStream()
        .filter(event -> event.get("ph").asText().equals(phase))
        .toList();
  }

  private void assertRefused(String reason, String... options) {
    err.getBuffer().setLength(0);
    assertThat(export(options)).isOne();
    assertThat(err.toString()).hasLineCount(1).startsWith("roadrunner: ").contains(reason);
  }

  @Test
  void eachSpeAndEachMfcHasALane() throws IOException {
    assertThat(export()).isZero();
    assertThat(err.toString()).isEmpty();
    assertThat(out.toString()).contains(json.toString(), "tasks: 1, blocks: 1");

    Map<JsonNode, String> names = new HashMap<>();
    for (JsonNode event : events("M")) {
      if (event.get("args").has("name")) {
        assertThat(names.put(event.get("tid"), event.at("/args/name").asText())).isNull();
      }
    }
    assertThat(names.values())
        .containsExactlyInAnyOrder(
            "pool 1 (FAST)",
            "SPE 0",
            "MFC 0",
            "pool 2 (STAGED)",
            "SPE 0",
            "MFC 0",
            "SPE 1",
            "MFC 1");
    List<String> slices = new ArrayList<>();
    for (JsonNode slice : events("X")) {
      assertThat(names.get(slice.get("pid"))).isEqualTo("pool 2 (STAGED)");
      slices.add(
          "%s: %s at %s for %s"
              .formatted(
                  names.get(slice.get("tid")),
                  slice.get("name").asText(),
                  slice.get("ts"),
                  slice.get("dur")));
    }
    assertThat(slices)
        .containsExactly(
            "MFC 1: get at 3.1 for 0.2",
            "SPE 1: compute at 3.4 for 1.001",
            "MFC 1: put at 4.5 for 0.3",
            "SPE 1: " + NAME + " at 3.0 for 2.0");
  }

  @Test
  void aTaskIsASpanWithItsNameAsText() throws IOException {
    assertThat(export()).isZero();
    JsonNode begin = events("b").getLast();
    assertThat(begin.get("name").asText()).isEqualTo(NAME);
    assertThat(begin.get("ts").asDouble()).isEqualTo(2.0);
    assertThat(begin.at("/args/outcome").asText()).isEqualTo("SUCCEEDED");
    assertThat(begin.at("/args/prerequisites").toString()).isEqualTo("[4]");
    assertThat(events("e")).extracting(end -> end.get("ts").asDouble()).containsExactly(6.0, 6.0);
  }

  @Test
  void aTraceThatIsCutShortOpensWithAWarning() throws IOException {
    byte[] whole = Files.readAllBytes(trace);
    Files.write(trace, Arrays.copyOf(whole, whole.length - 20));
    assertThat(export()).isZero();
    assertThat(err.toString()).hasLineCount(1).contains("warning", "cut short");
    assertThat(events("X")).hasSize(4);
    assertThat(events("b").getLast().at("/args/outcome").asText()).isEqualTo("UNFINISHED");
    assertThat(events("i")).hasSize(1);
  }

  @Test
  void theOutputMayBeCompressed() throws IOException {
    Path compressed = folder.resolve("other.json.gz");
    assertThat(export()).isZero();
    assertThat(export("-o", compressed.toString())).isZero();
    try (InputStream in = new GZIPInputStream(Files.newInputStream(compressed))) {
      assertThat(json).hasBinaryContent(in.readAllBytes());
    }
  }

  @Test
  void aBadTraceGetsOneLineAndLeavesTheOutputAlone() throws IOException {
    Files.writeString(json, "earlier");
    byte[] bytes = Files.readAllBytes(trace);
    bytes[bytes.length - 15]++;
    Files.write(trace, bytes);
    assertRefused(trace + ": the trace is damaged");
    bytes[8] = 9;
    Files.write(trace, bytes);
    assertRefused("format 9");
    Files.writeString(trace, "some notes of a user");
    assertRefused("not a Roadrunner trace");
    Files.delete(trace);
    assertRefused("cannot open " + trace);
    assertThat(json).hasContent("earlier");
  }

  @Test
  void aRecordAboutNothingIsDamage() throws IOException {
    write(Stream.of(new TraceRecord.Block(2, 7, 5, 0, 0, 0, 0)));
    assertRefused("unknown SPE 7");
    write(Stream.of(new TraceRecord.TaskReady(6, 0)));
    assertRefused("unknown task 6");
  }

  @Test
  void aBadOutputGetsOneLine() throws IOException {
    byte[] before = Files.readAllBytes(trace);
    assertRefused("is the trace itself", "-o", trace.toString());
    assertRefused("cannot open " + folder, "-o", folder + "/missing/out.json");
    assertThat(trace).hasBinaryContent(before);
  }

  @Test
  void memoryDoesNotGrowWithBlocksOrEndedTasks() throws Exception {
    write(
        Stream.iterate(10L, task -> task + 1)
            .limit(50_000)
            .flatMap(
                task ->
                    Stream.of(
                        new TraceRecord.TaskSubmitted(
                            task, 1, task, "n".repeat(300), 1, 0, 0, 0, 0, 0, 0),
                        new TraceRecord.Block(1, 0, task, task, 1, 0, 1),
                        new TraceRecord.TaskEnded(task, task + 1, "SUCCEEDED"))));
    Process java =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx16m",
                "-cp",
                System.getProperty("java.class.path"),
                Roadrunner.class.getName(),
                "trace",
                trace.toString())
            .redirectErrorStream(true)
            .start();
    assertThat(java.inputReader().readLine()).contains("tasks: 50001, blocks: 50001");
    assertThat(java.waitFor()).isZero();
  }
}
