package dev.roadrunner.executor;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.AlfException;
import dev.roadrunner.alf.BlockQueueBuilder;
import dev.roadrunner.alf.ExitPolicy;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.TaskBuilder;
import dev.roadrunner.alf.spi.Settings;
import dev.roadrunner.executor.check.TaskChecker;
import dev.roadrunner.executor.describe.PartitionedDraft;
import dev.roadrunner.executor.describe.QueueDraft;
import dev.roadrunner.executor.engine.Engine;
import dev.roadrunner.executor.observe.Observer;
import dev.roadrunner.executor.program.Cells;
import dev.roadrunner.executor.schedule.Jobs;
import dev.roadrunner.executor.schedule.Shutdown;
import dev.roadrunner.executor.store.MainMemory;
import dev.roadrunner.spe.Cell;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The front door: joins task descriptions, main memory and a scheduler over one engine. */
final class Pool implements Alf {
  private final Settings settings;
  private final Engine engine;
  private final Jobs jobs;
  private final Cells cells;
  private final MainMemory memory = new MainMemory();

  Pool(Settings settings, Engine engine) {
    this.settings = settings;
    this.engine = engine;
    Observer observer = new Observer(settings);
    this.jobs =
        new Jobs(
            engine,
            settings.mode() == Mode.CHECKED
                ? List.of(new TaskChecker(), observer)
                : List.of(observer));
    this.cells = new Cells(settings);
  }

  @Override
  public MemorySegment allocate(MemoryLayout element, long count) {
    return memory.allocate(element, count);
  }

  @Override
  public void free(MemorySegment segment) {
    memory.requireAllocated(segment);
    jobs.requireUnused(segment);
    cells.requireUnused(segment);
    memory.free(segment);
  }

  @Override
  public TaskBuilder task(SpeKernel kernel) {
    return new PartitionedDraft(jobs, localStoreBytes(), kernel);
  }

  @Override
  public BlockQueueBuilder blocks(SpeKernel kernel) {
    return new QueueDraft(jobs, localStoreBytes(), kernel);
  }

  @Override
  public Cell cell(int spes) {
    return cells.open(spes);
  }

  @Override
  public Mode mode() {
    return settings.mode();
  }

  @Override
  public int spes() {
    return engine.lanes();
  }

  @Override
  public int localStoreBytes() {
    return settings.localStoreBytes();
  }

  @Override
  public void close() {
    shutDown(false, settings.closeTimeout(), true);
  }

  @Override
  public long exit(ExitPolicy policy, Duration timeout) {
    requireNonNull(timeout, "timeout");
    return switch (policy) {
      case FORCE -> shutDown(false, Duration.ZERO, false);
      case WAIT -> shutDown(false, timeout.isNegative() ? Duration.ZERO : timeout, false);
      case TRY -> shutDown(true, settings.closeTimeout(), false);
    };
  }

  private long shutDown(boolean onlyIfIdle, Duration timeout, boolean cancellingIsAnError) {
    if (onlyIfIdle) {
      cells.requireIdle();
    }
    Shutdown shutdown = jobs.close(onlyIfIdle);
    if (shutdown == null) {
      return 0;
    }
    try (engine;
        memory) {
      Shutdown.Report report = shutdown.run(timeout);
      List<String> troubles = new ArrayList<>();
      if (cancellingIsAnError && report.cancelled() != null) {
        troubles.add(
            "close cancelled "
                + report.cancelled()
                + "; await tasks before closing, or raise closeTimeout");
      }
      troubles.addAll(report.troubles());
      cells.close(timeout, troubles);
      if (!troubles.isEmpty()) {
        throw new AlfException(String.join("\n", troubles));
      }
      return report.blocksNotRun();
    }
  }
}
