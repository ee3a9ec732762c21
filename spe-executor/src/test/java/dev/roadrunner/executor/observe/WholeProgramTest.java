package dev.roadrunner.executor.observe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.dacs.trace.TraceRecord;
import dev.roadrunner.executor.observe.Work.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What needs a JVM of its own: exits, kills, limits, and which classes get loaded. */
class WholeProgramTest {
  @TempDir Path folder;
  private Process child;

  /** Runs so many blocks, and then ends in the way that it is told. */
  static final class Program {
    private Program() {}

    public static void main(String[] args) {
      long blocks = Long.parseLong(args[0]);
      boolean hangs = args[1].equals("hang");
      Alf alf = Work.open(Mode.FAST, 1);
      alf.task(
              block -> {
                if (hangs && block.number() == blocks - 1) {
                  System.out.println("hanging");
                  System.in.read();
                }
              })
          .range(blocks)
          .grain(1)
          .submit()
          .await();
      if (args[1].equals("close")) {
        alf.close();
      }
      System.out.println("done");
    }
  }

  @AfterEach
  void endChild() {
    if (child != null) {
      child.destroyForcibly();
    }
  }

  private Path file() {
    return folder.resolve("run.rrt");
  }

  private String tracing() {
    return "-Droadrunner.trace=" + file();
  }

  private static List<String> program(long blocks, String ending, String... options) {
    List<String> command = new ArrayList<>(List.of(options));
    command.addFirst(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Program.class.getName()));
    command.addAll(List.of(Long.toString(blocks), ending));
    return command;
  }

  private void start(List<String> command) throws IOException {
    child = new ProcessBuilder(command).redirectErrorStream(true).start();
  }

  private String run(List<String> command) throws IOException, InterruptedException {
    start(command);
    String output = new String(child.getInputStream().readAllBytes(), UTF_8);
    assertThat(child.waitFor()).as(output).isZero();
    assertThat(output).contains("done");
    return output;
  }

  @Test
  void withNobodyWatchingNoMachineryIsLoaded() throws Exception {
    assertThat(run(program(10, "close", "-verbose:class")))
        .contains("observe.Observer")
        .doesNotContain(
            "jdk.jfr.internal", "jdk.jfr.Event", "Meter", "observe.Trace", "dacs.trace");
  }

  @Test
  void aRuntimeWithoutJfrStillTraces() throws Exception {
    run(program(10, "close", tracing(), "--limit-modules=java.base"));
    assertThat(Trace.read(file()).all(TraceRecord.Block.class)).hasSize(10);
  }

  @Test
  void aProgramThatNeverClosesItsPoolLosesNothing() throws Exception {
    run(program(10, "leave", tracing()));
    Trace trace = Trace.read(file());
    assertThat(trace.all(TraceRecord.Block.class)).hasSize(10);
    assertThat(trace.all(TraceRecord.TaskEnded.class)).hasSize(1);
    assertThat(trace.cutShort()).isTrue();
  }

  @Test
  void aHangingProgramKeepsItsFileAndLeavesItsBlocksWhenKilled() throws Exception {
    start(program(10, "hang", tracing()));
    assertThat(child.inputReader().readLine()).isEqualTo("hanging");
    while (Trace.read(file()).all(TraceRecord.Block.class).size() < 9) {
      Thread.sleep(10);
    }
    System.setProperty(Observer.TRACE_PROPERTY, file().toString());
    try {
      assertThatThrownBy(Alf::open).hasMessageContainingAll("another program", "%p");
    } finally {
      System.clearProperty(Observer.TRACE_PROPERTY);
    }
    child.toHandle().destroyForcibly();
    child.waitFor();
    Trace trace = Trace.read(file());
    assertThat(trace.all(TraceRecord.Block.class)).hasSize(9);
    assertThat(trace.cutShort()).isTrue();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aFileThatCannotGrowEndsTheTraceButNotTheProgram() throws Exception {
    List<String> command = program(100_000, "close", tracing());
    command.addAll(0, List.of("sh", "-c", "ulimit -f 400 && exec \"$@\"", "sh"));
    assertThat(run(command)).containsOnlyOnce("tracing has stopped, and " + file());
    Trace trace = Trace.read(file());
    assertThat(trace.all(TraceRecord.Block.class)).hasSizeBetween(1, 99_999);
    assertThat(trace.cutShort()).isTrue();
  }

  @Test
  void aTraceMayBeLargerThanTheHeap() throws Exception {
    run(program(2_000_000, "close", tracing(), "-Xmx16m"));
    assertThat(file().toFile().length()).isGreaterThan(16L << 20);
  }
}
