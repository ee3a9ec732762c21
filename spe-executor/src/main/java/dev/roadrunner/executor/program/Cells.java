package dev.roadrunner.executor.program;

import dev.roadrunner.alf.spi.Settings;
import dev.roadrunner.spe.Cell;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The open cells of a pool. Thread-safe. */
public final class Cells {
  private static final int MAX_SPES = 1024;

  private final Settings settings;
  private final List<LocalCell> cells = new CopyOnWriteArrayList<>();
  private boolean closed;

  /** Starts with none. */
  public Cells(Settings settings) {
    this.settings = settings;
  }

  /** Opens one. */
  public synchronized Cell open(int spes) {
    if (spes < 1 || spes > MAX_SPES) {
      throw new IllegalArgumentException("a cell has from 1 to " + MAX_SPES + " SPEs, not " + spes);
    }
    if (closed) {
      throw new IllegalStateException("the pool is closed");
    }
    var cell = new LocalCell(settings, spes, cells::remove);
    cells.add(cell);
    return cell;
  }

  /** Refuses an allocation that an open cell has registered. */
  public void requireUnused(MemorySegment segment) {
    cells.forEach(cell -> cell.requireUnused(segment));
  }

  /** Refuses if a program is running. */
  public void requireIdle() {
    if (cells.stream().anyMatch(LocalCell::isBusy)) {
      throw new IllegalStateException("the pool stays open for a running SPE program");
    }
  }

  /** Closes all, adding a line to {@code troubles} for each program that had to be cut short. */
  public void close(Duration timeout, List<String> troubles) {
    synchronized (this) {
      closed = true;
    }
    for (LocalCell cell : cells) {
      try {
        cell.shutDown(timeout)
            .forEach(trouble -> troubles.add(String.valueOf(trouble.getMessage())));
      } catch (IllegalStateException calledByItsProgram) {
        troubles.add("a cell stays open: " + calledByItsProgram.getMessage());
      }
    }
  }
}
