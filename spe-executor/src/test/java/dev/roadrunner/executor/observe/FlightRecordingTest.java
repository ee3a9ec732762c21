package dev.roadrunner.executor.observe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Mode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlightRecordingTest {
  private static final String TASK = "dev.roadrunner.Task";
  private static final String RUN = "dev.roadrunner.Run";
  private static final String BLOCK = "dev.roadrunner.Block";

  @TempDir Path folder;

  /** Records a task of a pool that was open before the recording began. */
  private Map<String, List<RecordedEvent>> recordWith(Map<String, String> settings)
      throws IOException {
    Path file = folder.resolve("run.jfr");
    try (Alf alf = Work.open(Mode.STAGED, 2);
        Recording recording = new Recording(settings)) {
      assertThat(FlightTask.isWanted()).isFalse();
      recording.start();
      Work.copy(alf).named("copy").submit().await();
      recording.stop();
      assertThat(FlightTask.isWanted()).isFalse();
      recording.dump(file);
    }
    return RecordingFile.readAllEvents(file).stream()
        .filter(event -> event.getEventType().getName().startsWith("dev.roadrunner."))
        .collect(Collectors.groupingBy(event -> event.getEventType().getName()));
  }

  private static long sum(List<RecordedEvent> events, String field) {
    return events.stream().mapToLong(event -> event.getLong(field)).sum();
  }

  @Test
  void anyRecordingHasTheTasks() throws IOException {
    Map<String, List<RecordedEvent>> events = recordWith(Map.of());
    assertThat(events).containsOnlyKeys(TASK);
    assertThat(events.get(TASK)).hasSize(1);
    RecordedEvent task = events.get(TASK).getFirst();
    assertThat(task.getString("task")).isEqualTo("copy");
    assertThat(task.getString("outcome")).isEqualTo("SUCCEEDED");
    assertThat(task.getLong("blocks")).isEqualTo(Work.BLOCKS);
    assertThat(task.getLong("bytesIn")).isEqualTo(2 * Work.BYTES);
    assertThat(task.getLong("bytesOut")).isEqualTo(Work.BYTES);
    assertThat(task.getDuration("computing")).isPositive();
  }

  @Test
  void runsAndBlocksAddUpToTheirTask() throws IOException {
    Map<String, List<RecordedEvent>> events =
        recordWith(Map.of(RUN + "#enabled", "true", BLOCK + "#enabled", "true"));
    for (String field : List.of("blocks", "bytesIn", "bytesOut", "computing", "waiting")) {
      assertThat(sum(events.get(RUN), field)).as(field).isEqualTo(sum(events.get(TASK), field));
    }
    assertThat(events.get(BLOCK))
        .allMatch(block -> block.getLong("elements") == Work.GRAIN)
        .extracting(block -> block.getLong("block"))
        .hasSize(Work.BLOCKS)
        .doesNotHaveDuplicates();
  }
}
