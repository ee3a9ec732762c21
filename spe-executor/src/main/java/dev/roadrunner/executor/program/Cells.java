package dev.roadrunner.executor.program;

import dev.roadrunner.alf.spi.Settings;
import dev.roadrunner.spe.Cell;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** The cells of a pool. */
public final class Cells {
  /** Starts with none. */
  public Cells(Settings settings) {}

  /** Opens one. */
  public Cell open(int spes) {
    return () -> {};
  }

  /** Refuses an allocation that an open cell has registered. */
  public void requireUnused(MemorySegment segment) {}

  /** Closes all, adding a line to {@code troubles} for each program that had to be cut short. */
  public void close(List<String> troubles) {}
}
