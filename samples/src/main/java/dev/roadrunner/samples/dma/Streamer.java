package dev.roadrunner.samples.dma;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.spe.Cell;
import dev.roadrunner.spe.Outbox;
import java.lang.foreign.MemorySegment;

/** The host's half: gives each SPE a control block, and runs the loop. Not thread-safe. */
public final class Streamer implements AutoCloseable {
  private static final int QUADWORD = 16;

  private final Cell cell;
  private final long blocks;

  /** Prepares to set y to 2x + 1. Both hold the same even number of doubles. */
  public Streamer(Alf alf, MemorySegment x, MemorySegment y) {
    cell = alf.cell(alf.spes());
    long in = cell.register(x);
    long out = cell.register(y);
    blocks = cell.register(alf.allocate(JAVA_BYTE, (long) cell.spes() * ControlBlock.BYTES));
    long quadwords = x.byteSize() / QUADWORD;
    for (int spe = 0; spe < cell.spes(); spe++) {
      long from = quadwords * spe / cell.spes() * QUADWORD;
      long to = quadwords * (spe + 1) / cell.spes() * QUADWORD;
      new ControlBlock(in + from, out + from, to - from)
          .write(cell.writing(block(spe), ControlBlock.BYTES));
    }
  }

  private long block(int spe) {
    return blocks + (long) spe * ControlBlock.BYTES;
  }

  /** Blocks for one pass over the data, and returns the number of tiles. */
  public long pass() {
    for (int spe = 0; spe < cell.spes(); spe++) {
      cell.spe(spe).start(new DoubleBuffer(), block(spe));
    }
    long tiles = 0;
    for (int spe = 0; spe < cell.spes(); spe++) {
      tiles += cell.spe(spe).readMailbox(Outbox.PLAIN);
    }
    cell.join();
    return tiles;
  }

  @Override
  public void close() {
    cell.close();
  }
}
