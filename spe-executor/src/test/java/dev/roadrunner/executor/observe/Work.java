package dev.roadrunner.executor.observe;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.TaskBuilder;
import dev.roadrunner.dacs.trace.TraceReader;
import dev.roadrunner.dacs.trace.TraceRecord;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Something to observe, and a way to read what was traced. */
final class Work {
  static final int BLOCKS = 50;
  static final int GRAIN = 100;
  static final long BYTES = (long) BLOCKS * GRAIN * Long.BYTES;

  private Work() {}

  static Alf open(Mode mode, int spes) {
    return Alf.builder().mode(mode).spes(spes).open();
  }

  /** Reads twice {@link #BYTES}, and writes once that. */
  static TaskBuilder copy(Alf alf) {
    return alf.task(block -> block.out(0).copyFrom(block.in(0)))
        .in(alf.allocate(JAVA_LONG, BYTES / Long.BYTES), JAVA_LONG)
        .in(alf.allocate(JAVA_LONG, BYTES / Long.BYTES), JAVA_LONG)
        .out(alf.allocate(JAVA_LONG, BYTES / Long.BYTES), JAVA_LONG)
        .grain(GRAIN);
  }

  record Trace(List<TraceRecord> records, boolean cutShort) {
    static Trace read(Path file) throws IOException {
      try (InputStream in = Files.newInputStream(file)) {
        TraceReader reader = new TraceReader(in);
        List<TraceRecord> records = new ArrayList<>();
        for (TraceRecord record = reader.next(); record != null; record = reader.next()) {
          records.add(record);
        }
        return new Trace(records, reader.isCutShort());
      }
    }

    <T> List<T> all(Class<T> kind) {
      return records.stream().filter(kind::isInstance).map(kind::cast).toList();
    }
  }
}
