package dev.roadrunner.cli;

import dev.roadrunner.dacs.trace.TraceFormatException;
import dev.roadrunner.dacs.trace.TraceReader;
import dev.roadrunner.dacs.trace.TraceRecord;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Exports a trace for Perfetto. */
@Command(
    name = "trace",
    description = "Exports a trace for https://ui.perfetto.dev, with a lane for each SPE and MFC.")
final class TraceCommand implements Callable<Integer> {
  @Parameters(paramLabel = "FILE", description = "Written by a run with -Droadrunner.trace=FILE.")
  Path trace;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description = "The JSON file, compressed if its name ends in .gz. Default: FILE.json.")
  @Nullable Path output;

  @Spec CommandSpec spec;

  @Override
  public Integer call() {
    Path json = output == null ? Path.of(trace + ".json") : output;
    try {
      verify();
      if (Files.exists(json) && Files.isSameFile(trace, json)) {
        return fail(json + " is the trace itself; name another output");
      }
      export(json);
      return ExitCode.OK;
    } catch (TraceFormatException e) {
      return fail(trace + ": " + e.getMessage());
    } catch (FileNotFoundException e) {
      return fail("cannot open " + e.getMessage());
    } catch (IOException e) {
      return fail("cannot export " + trace + " to " + json + ": " + e.getMessage());
    }
  }

  /** Reads the trace through, so that a bad one leaves no half-written output. */
  private void verify() throws IOException {
    try (InputStream in = new FileInputStream(trace.toFile())) {
      TraceReader reader = new TraceReader(in);
      while (reader.next() != null) {
        // Reading checks it.
      }
    }
  }

  private void export(Path json) throws IOException {
    long tasks = 0;
    long blocks = 0;
    try (InputStream in = new FileInputStream(trace.toFile());
        OutputStream file = new FileOutputStream(json.toFile());
        TraceEvents events =
            new TraceEvents(json.toString().endsWith(".gz") ? new GZIPOutputStream(file) : file)) {
      TraceReader reader = new TraceReader(in);
      Timeline timeline = new Timeline(events);
      for (TraceRecord record = reader.next(); record != null; record = reader.next()) {
        timeline.add(record);
        tasks += record instanceof TraceRecord.TaskSubmitted ? 1 : 0;
        blocks += record instanceof TraceRecord.Block ? 1 : 0;
      }
      timeline.finish(reader.isCutShort());
      if (reader.isCutShort()) {
        complain(
            "warning: "
                + trace
                + " is cut short: its program is still running, did not close its pool, was"
                + " killed, or could not write on");
      }
    }
    spec.commandLine()
        .getOut()
        .printf(
            "wrote %s (tasks: %d, blocks: %d); open it at https://ui.perfetto.dev%n",
            json, tasks, blocks);
  }

  private int fail(String message) {
    complain(message);
    return ExitCode.SOFTWARE;
  }

  private void complain(String message) {
    spec.commandLine().getErr().println("roadrunner: " + message);
  }
}
