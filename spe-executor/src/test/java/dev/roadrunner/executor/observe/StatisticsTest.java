package dev.roadrunner.executor.observe;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Edge;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.Statistics;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.TaskBuilder;
import dev.roadrunner.alf.TaskFailedException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatisticsTest {
  private static Statistics run(TaskBuilder description) {
    Task task = description.measured().submit();
    task.await();
    return addingUp(task.statistics());
  }

  private static Statistics addingUp(Statistics statistics) {
    for (Statistics.Usage spe : statistics.spes()) {
      Duration[] times = {spe.computing(), spe.waiting(), spe.overhead(), spe.idle()};
      assertThat(times).noneMatch(Duration::isNegative);
      assertThat(times[0].plus(times[1]).plus(times[2]).plus(times[3]))
          .isEqualTo(statistics.elapsed());
    }
    return statistics;
  }

  @ParameterizedTest
  @CsvSource({"STAGED, 1", "STAGED, 5", "CHECKED, 3", "FAST, 1", "FAST, 5"})
  void countsAreExact(Mode mode, int spes) {
    try (Alf alf = Work.open(mode, spes)) {
      Statistics statistics = run(Work.copy(alf));
      long moved = mode == Mode.FAST ? 0 : Work.BYTES;
      assertThat(statistics.spes()).hasSize(spes);
      assertThat(statistics.total().blocks()).isEqualTo(Work.BLOCKS);
      assertThat(statistics.total().bytesIn()).isEqualTo(2 * moved);
      assertThat(statistics.total().bytesOut()).isEqualTo(moved);
      assertThat(statistics.total().waiting().isZero()).isEqualTo(mode == Mode.FAST);
      assertThat(statistics.toString().lines()).hasSize(spes + 3);
    }
  }

  @Test
  void ghostCellsTablesAndMoreBuffersThanTheQueueHoldsAllCount() {
    try (Alf alf = Work.open(Mode.STAGED, 1)) {
      TaskBuilder task = alf.task(_ -> {}).table(alf.allocate(JAVA_LONG, 7)).grain(10);
      for (int i = 0; i < 20; i++) {
        task.in(alf.allocate(JAVA_LONG, 100), JAVA_LONG, Edge.PERIODIC, 1);
      }
      assertThat(run(task).total().bytesIn()).isEqualTo((20 * 10 * 12 + 7) * Long.BYTES);
    }
  }

  @Test
  void aRunningKernelCountsAsComputingAndTheOtherSpeAsIdle() throws InterruptedException {
    CountDownLatch entered = new CountDownLatch(1);
    CountDownLatch released = new CountDownLatch(1);
    try (Alf alf = Work.open(Mode.FAST, 2)) {
      Task task =
          alf.task(
                  _ -> {
                    entered.countDown();
                    released.await();
                  })
              .range(1)
              .measured()
              .submit();
      Task held = alf.task(_ -> {}).range(1).after(task).measured().submit();
      entered.await();
      Thread.sleep(20);
      Statistics running = task.statistics();
      Statistics notReady = held.statistics();
      released.countDown();
      task.await();

      assertThat(addingUp(running).total().blocks()).isZero();
      assertThat(running.total().computing()).isGreaterThanOrEqualTo(Duration.ofMillis(20));
      assertThat(running.spes()).anyMatch(spe -> spe.idle().equals(running.elapsed()));
      assertThat(notReady.elapsed()).isZero();
      Statistics ended = task.statistics();
      assertThat(ended.total().blocks()).isOne();
      assertThat(task.statistics()).isEqualTo(ended);
    }
  }

  @Test
  void snapshotsOfABusyTaskAddUp() {
    try (Alf alf = Work.open(Mode.FAST, 2)) {
      Task task = alf.task(_ -> {}).range(500_000).grain(1).measured().submit();
      long seen = 0;
      while (seen < 500_000) {
        long blocks = addingUp(task.statistics()).total().blocks();
        assertThat(blocks).isBetween(seen, 500_000L);
        seen = blocks;
      }
    }
  }

  @Test
  void aFailedTaskKeepsWhatItDid() {
    try (Alf alf = Work.open(Mode.FAST, 1)) {
      Task task =
          alf.task(block -> assertThat(block.number()).isLessThan(3))
              .range(10)
              .grain(1)
              .measured()
              .submit();
      assertThatThrownBy(task::await).isInstanceOf(TaskFailedException.class);
      assertThat(addingUp(task.statistics()).total().blocks()).isEqualTo(3);
    }
  }
}
