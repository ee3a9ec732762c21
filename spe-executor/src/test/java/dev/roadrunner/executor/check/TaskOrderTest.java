package dev.roadrunner.executor.check;

import static dev.roadrunner.executor.check.Checked.NOTHING;
import static dev.roadrunner.executor.check.Checked.nextLine;
import static dev.roadrunner.executor.check.Checked.open;
import static dev.roadrunner.executor.check.Checked.report;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.BlockQueue;
import dev.roadrunner.alf.CheckException;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.TaskBuilder;
import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TaskOrderTest {
  @AutoClose private final Alf alf = open(2);
  private final MemorySegment data = alf.allocate(JAVA_LONG, 100);

  private TaskBuilder writer(MemorySegment segment) {
    return alf.task(NOTHING).named("writer").inOut(segment, JAVA_LONG);
  }

  private TaskBuilder reader(MemorySegment segment) {
    return alf.task(NOTHING).named("reader").in(segment, JAVA_LONG);
  }

  private BlockQueue queue() {
    return alf.blocks(NOTHING).named("queue").inOut(data, JAVA_LONG, 100).open();
  }

  private static void assertRefused(TaskBuilder task) {
    assertThatThrownBy(task::submit)
        .isInstanceOf(CheckException.class)
        .hasMessageStartingWith("unordered tasks");
  }

  private static void assertRuns(TaskBuilder builder) {
    Task task = builder.submit();
    task.await();
    assertThat(task.state()).isEqualTo(Task.State.SUCCEEDED);
  }

  @Test
  void aMissingDependencyIsReportedEvenIfTheFirstTaskHasLongEnded() throws InterruptedException {
    String first = nextLine();
    Task task = writer(data.asSlice(0, 400)).submit();
    CountDownLatch ended = new CountDownLatch(1);
    alf.task(_ -> ended.countDown()).after(task).submit();
    ended.await();
    String second = nextLine();
    assertThatThrownBy(() -> reader(data.asSlice(320)).submit())
        .hasMessageContainingAll(
            "task 'reader' (submitted at " + second + ") reads bytes 0 to 79",
            "task 'writer' (submitted at " + first + ") writes bytes 320 to 399",
            "of in(0)",
            "of inOut(0)");
    task.await();
    assertRuns(reader(data));
  }

  @Test
  void tablesAndContextsCount() {
    alf.task(NOTHING).table(data).submit();
    assertRefused(alf.task(NOTHING).context(data, (_, _) -> {}));
    assertRuns(reader(data));
  }

  @Test
  void arraysAreToldApartAndSeenThroughReadOnlyViews() {
    MemorySegment one = MemorySegment.ofArray(new long[10]);
    MemorySegment two = MemorySegment.ofArray(new long[10]);
    writer(one).submit();
    reader(two.asReadOnly()).submit();
    assertRefused(reader(one.asSlice(8).asReadOnly()));
    assertRefused(writer(two.asSlice(8)));
    assertRuns(writer(MemorySegment.ofArray(new long[10])));
  }

  @Test
  void aQueueClaimsOnlyItsEntries() {
    BlockQueue queue = queue();
    queue.writer().inOut(0, 0, 10).enqueue();
    Task reader = reader(data.asSlice(80)).submit();
    assertRefused(reader(data.asSlice(72)));
    assertThatThrownBy(() -> queue.writer().inOut(0, 10, 1).enqueue())
        .hasMessageContainingAll("unordered tasks: block 1 of task 'queue'", "task 'reader'");
    reader.await();
    reader(data).after(queue.task()).submit();
    queue.writer().inOut(0, 10, 1).enqueue();
    queue.finish().await();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aQueueMayStillGainThePrerequisiteThatOrdersItsDependent(boolean gains) {
    BlockQueue queue = queue();
    Task reader = reader(data).after(queue.task()).submit();
    Task writer = writer(data).submit();
    if (gains) {
      queue.after(writer);
    }
    queue.writer().enqueue();
    queue.finish();
    if (gains) {
      assertRuns(reader(data).after(reader));
    } else {
      assertThat(report(reader)).contains("unordered tasks", "'writer'", "'reader'");
    }
  }

  @Test
  void aCancelledTaskSaysNothingOfItsPrerequisites() {
    CountDownLatch gate = new CountDownLatch(1);
    Task running = alf.task(_ -> gate.await()).inOut(data, JAVA_LONG).submit();
    Task cancelled = alf.task(NOTHING).after(running).submit();
    cancelled.cancel();
    assertThatThrownBy(cancelled::await).isInstanceOf(CancellationException.class);
    assertRefused(reader(data));
    gate.countDown();
  }

  @Test
  void aPathMayLeadThroughAPoolThatIsNotChecked() {
    try (Alf fast = Alf.builder().mode(Mode.FAST).spes(1).open()) {
      Task between = fast.task(NOTHING).after(writer(data).submit()).submit();
      assertRuns(reader(data).after(between));
      assertRuns(writer(data));
    }
  }

  @Test
  void closingAPoolEndsItsTasks() {
    try (Alf other = open(1)) {
      other.task(NOTHING).inOut(data, JAVA_LONG).submit();
      assertRefused(reader(data));
    }
    assertRuns(reader(data));
  }

  @Test
  void tasksThatAreNeverAwaitedKeepNeitherDataNorThemselvesAlive() throws InterruptedException {
    long[] array = new long[10];
    WeakReference<Object> weakArray = new WeakReference<>(array);
    WeakReference<Object> weakTask =
        new WeakReference<>(writer(MemorySegment.ofArray(array)).submit());
    array = null;
    awaitCollection(weakArray);
    for (int i = 0; i < TaskGraph.MAX_TASKS; i++) {
      reader(data).submit();
    }
    awaitCollection(weakTask);
    assertRefused(writer(data));
  }

  private static void awaitCollection(WeakReference<Object> reference) throws InterruptedException {
    while (!reference.refersTo(null)) {
      Thread.sleep(10);
      System.gc();
    }
  }

  @Test
  void longLaddersOfTasksStayOrdered() {
    MemorySegment left = data.asSlice(0, 8);
    MemorySegment right = data.asSlice(8, 8);
    MemorySegment shared = data.asSlice(16);
    Task[] rung = {writer(data).submit()};
    for (int i = 0; i < TaskGraph.MAX_TASKS; i++) {
      rung =
          new Task[] {
            writer(left).table(shared).after(rung).submit(),
            writer(right).table(shared).after(rung).submit()
          };
    }
    assertRefused(writer(shared).after(rung[0]));
    assertRuns(writer(data).after(rung));
  }

  @Test
  void wideRoundsThatEachReadAllOfTheLastStayOrdered() {
    int width = 1000;
    MemorySegment from = alf.allocate(JAVA_LONG, width);
    MemorySegment to = alf.allocate(JAVA_LONG, width);
    Task join = alf.task(NOTHING).submit();
    for (int round = 0; round < 12; round++) {
      Task[] parts = new Task[width];
      for (int i = 0; i < width; i++) {
        parts[i] = writer(to.asSlice(8L * i, 8)).table(from).after(join).submit();
      }
      assertRefused(reader(to).after(join));
      assertRefused(reader(to).after(parts[0]));
      join = alf.task(NOTHING).after(parts).submit();
      MemorySegment read = from;
      from = to;
      to = read;
    }
    assertRuns(writer(to).after(join));
  }
}
