package dev.roadrunner.samples.docs;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Statistics;
import dev.roadrunner.alf.Task;
import dev.roadrunner.dacs.trace.TraceReader;
import dev.roadrunner.dacs.trace.TraceRecord;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the listings of the guide to statistics and traces. */
class ObservingTest {
  @Test
  void statisticsAndTheTraceAgree(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("run.rrt");
    System.setProperty("roadrunner.trace", file.toString());
    try (Alf alf = Alf.builder().mode(Mode.STAGED).spes(2).open()) {
      MemorySegment x = alf.allocate(JAVA_DOUBLE, 1000);
      MemorySegment y = alf.allocate(JAVA_DOUBLE, 1000);
      SpeKernel copy = block -> block.out(0).copyFrom(block.in(0));

      Task task = alf.task(copy).in(x, JAVA_DOUBLE).out(y, JAVA_DOUBLE).measured().submit();
      task.await();
      Statistics statistics = task.statistics();
      long bytesRead = statistics.total().bytesIn();

      assertThat(bytesRead).isEqualTo(8000);
    } finally {
      System.clearProperty("roadrunner.trace");
    }

    long bytesWritten = 0;
    try (InputStream in = Files.newInputStream(file)) {
      TraceReader reader = new TraceReader(in);
      for (TraceRecord next = reader.next(); next != null; next = reader.next()) {
        if (next instanceof TraceRecord.Transfer transfer) {
          bytesWritten += transfer.bytesOut();
        }
      }
    }

    assertThat(bytesWritten).isEqualTo(8000);
  }
}
