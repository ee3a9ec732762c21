package dev.roadrunner.executor.observe;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.AlfException;
import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.Task;
import dev.roadrunner.dacs.trace.TraceRecord;
import dev.roadrunner.dacs.trace.TraceRecord.Activity;
import dev.roadrunner.dacs.trace.TraceRecord.Block;
import dev.roadrunner.dacs.trace.TraceRecord.Dependency;
import dev.roadrunner.dacs.trace.TraceRecord.PoolOpened;
import dev.roadrunner.dacs.trace.TraceRecord.TaskEnded;
import dev.roadrunner.dacs.trace.TraceRecord.TaskSubmitted;
import dev.roadrunner.dacs.trace.TraceRecord.Transfer;
import dev.roadrunner.executor.observe.Work.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TracingTest {
  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void turnOn() {
    file = folder.resolve("run.rrt");
    System.setProperty(Observer.TRACE_PROPERTY, file.toString());
  }

  @AfterEach
  void turnOff() {
    System.clearProperty(Observer.TRACE_PROPERTY);
  }

  private static void runAPool() {
    try (Alf alf = Work.open(Mode.FAST, 2)) {
      Work.copy(alf).submit().await();
    }
  }

  /** Reads the trace, and checks that each task's activity lies between its start and its end. */
  private Trace wholeTrace() throws IOException {
    Trace trace = Trace.read(file);
    Map<Long, Long> busyUntil = new HashMap<>();
    for (TraceRecord record : trace.records()) {
      switch (record) {
        case TaskSubmitted task -> assertThat(busyUntil.put(task.task(), task.time())).isNull();
        case Activity activity -> {
          assertThat(busyUntil).containsKey(activity.task());
          busyUntil.merge(activity.task(), activity.start() + activity.nanos(), Math::max);
        }
        case TaskEnded end ->
            assertThat(busyUntil.remove(end.task())).isLessThanOrEqualTo(end.time());
        default -> {}
      }
    }
    assertThat(busyUntil).isEmpty();
    assertThat(trace.cutShort()).isFalse();
    return trace;
  }

  @Test
  void aTraceHoldsThePlanAndEveryBlockAndByte() throws IOException {
    String name = "a \"b\"\n\0<😀>%s";
    try (Alf alf = Work.open(Mode.STAGED, 3)) {
      Task task = Work.copy(alf).named(name).submit();
      task.await();
      assertThatThrownBy(task::statistics).hasMessageContaining("measured()");
    }
    Trace trace = wholeTrace();
    assertThat(trace.all(PoolOpened.class))
        .extracting(PoolOpened::mode, PoolOpened::spes)
        .containsExactly(tuple("STAGED", 3));
    TaskSubmitted task = trace.all(TaskSubmitted.class).getFirst();
    assertThat(task)
        .isEqualTo(
            new TaskSubmitted(
                1, 1, task.time(), name, 3, Work.BLOCKS, 1, 1, Work.GRAIN, 1600, 800));
    assertThat(trace.all(Block.class))
        .allMatch(block -> block.elements() == Work.GRAIN)
        .extracting(Block::number)
        .containsExactlyInAnyOrderElementsOf(LongStream.range(0, Work.BLOCKS).boxed().toList());
    List<Transfer> transfers = trace.all(Transfer.class);
    assertThat(transfers).allMatch(moved -> moved.bytesIn() == 0 || moved.bytesOut() == 0);
    assertThat(transfers.stream().mapToLong(Transfer::bytesIn).sum()).isEqualTo(2 * Work.BYTES);
    assertThat(transfers.stream().mapToLong(Transfer::bytesOut).sum()).isEqualTo(Work.BYTES);
  }

  @Test
  void poolsAtOnceShareTheTraceAndItsDependencies() throws IOException {
    try (Alf one = Work.open(Mode.FAST, 2);
        Alf other = Work.open(Mode.STAGED, 2)) {
      Task first = Work.copy(one).submit();
      first.await();
      Task second = Work.copy(other).after(first).submit();
      Work.copy(one).submit();
      BlockQueue queue = one.blocks(_ -> {}).in(one.allocate(JAVA_LONG, 4), JAVA_LONG, 4).open();
      queue.after(second).writer().in(0, 0, 4).enqueue();
      queue.finish().await();
    }
    Trace trace = wholeTrace();
    assertThat(trace.all(TaskSubmitted.class))
        .extracting(TaskSubmitted::pool)
        .containsExactly(1L, 2L, 1L, 1L);
    assertThat(trace.all(Dependency.class))
        .containsExactly(new Dependency(2, 1), new Dependency(4, 2));
    assertThat(trace.all(Block.class)).hasSize(3 * Work.BLOCKS + 1);
  }

  @Test
  void poolsInTurnReplaceAnOldFileAndThenAddToIt() throws IOException {
    Files.write(file, new byte[100_000]);
    for (int pools = 1; pools <= 3; pools++) {
      runAPool();
      assertThat(wholeTrace().all(Block.class)).hasSize(pools * Work.BLOCKS);
    }
    Files.delete(file);
    runAPool();
    assertThat(wholeTrace().all(Block.class)).hasSize(Work.BLOCKS);
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().equals("roadrunner-trace"));
  }

  @Test
  void failuresAndInterruptsDoNotHarmTheTrace() throws IOException {
    try (Alf alf = Work.open(Mode.FAST, 1)) {
      alf.task(_ -> Thread.currentThread().interrupt()).range(10_000).grain(1).submit();
      Task failing = alf.task(block -> block.in(0)).range(1).submit();
      alf.task(_ -> {}).range(1).after(failing).submit();
    }
    Trace trace = wholeTrace();
    assertThat(trace.all(Block.class)).hasSize(10_001);
    assertThat(trace.all(TaskEnded.class))
        .extracting(TaskEnded::task, TaskEnded::outcome)
        .containsExactlyInAnyOrder(
            tuple(1L, "SUCCEEDED"), tuple(2L, "FAILED"), tuple(3L, "FAILED"));
  }

  @Test
  void theNameMayHoldTheProcessId() {
    System.setProperty(Observer.TRACE_PROPERTY, folder.resolve("run-%p.rrt").toString());
    runAPool();
    assertThat(folder.resolve("run-" + ProcessHandle.current().pid() + ".rrt")).isNotEmptyFile();
  }

  @Test
  void aPathThatCannotBeWrittenIsRefusedAtOpen() {
    for (String name : List.of(folder + "/missing/run.rrt", folder.toString(), "a\0b", "")) {
      System.setProperty(Observer.TRACE_PROPERTY, name);
      assertThatThrownBy(Alf::open)
          .isInstanceOf(AlfException.class)
          .hasMessageContainingAll("roadrunner.trace", name);
    }
  }
}
