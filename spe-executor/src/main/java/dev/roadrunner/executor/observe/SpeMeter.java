package dev.roadrunner.executor.observe;

import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Statistics;
import dev.roadrunner.alf.WorkBlock;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Books each moment that one SPE gives to one task under one phase.
 *
 * <p>Only the SPE's carrier writes, and any thread may call {@link #work}. A sequence lock keeps
 * the two apart, as a monitor would cost the carrier four atomic instructions a block: {@link
 * #version} is odd while the books change, and a reader retries unless it saw one even value both
 * before and after.
 */
final class SpeMeter {
  private static final int IDLE = 0;
  private static final int OVERHEAD = 1;
  private static final int COMPUTING = 2;
  private static final int WAITING = 3;

  private final Recorder.OnSpe[] recorders;
  private final AtomicLong version = new AtomicLong();

  private final long[] phaseNanos = new long[WAITING + 1];
  private int phase = IDLE;
  private long phaseStart;
  private long blocks;
  private long bytesIn;
  private long bytesOut;

  private long runStart;
  private int phaseBeforeWait;

  SpeMeter(Recorder.OnSpe[] recorders) {
    this.recorders = recorders;
  }

  void runStarted() {
    for (Recorder.OnSpe recorder : recorders) {
      recorder.runStarted();
    }
    runStart = enter(OVERHEAD, 0, 0, 0);
  }

  void runEnded(long firstBlock, long count) {
    long end = enter(IDLE, 0, 0, 0);
    for (Recorder.OnSpe recorder : recorders) {
      recorder.runEnded(runStart, end, firstBlock, count);
    }
  }

  void compute(SpeKernel kernel, WorkBlock block) throws Exception {
    for (Recorder.OnSpe recorder : recorders) {
      recorder.blockStarted();
    }
    long start = enter(COMPUTING, 0, 0, 0);
    int returned = 0;
    try {
      kernel.compute(block);
      returned = 1;
    } finally {
      long end = enter(OVERHEAD, returned, 0, 0);
      for (Recorder.OnSpe recorder : recorders) {
        recorder.blockEnded(start, end, block.number(), block.count());
      }
    }
  }

  void waitStarted() {
    phaseBeforeWait = phase;
    enter(WAITING, 0, 0, 0);
  }

  void waitEnded(int tags, long movedIn, long movedOut) {
    long start = phaseStart;
    long end = enter(phaseBeforeWait, 0, movedIn, movedOut);
    for (Recorder.OnSpe recorder : recorders) {
      recorder.transferred(start, end, tags, movedIn, movedOut);
    }
  }

  /** Books the phase that ends, with what it achieved, and returns the time. */
  private long enter(int next, int moreBlocks, long movedIn, long movedOut) {
    long now = System.nanoTime();
    long before = version.getPlain();
    version.setOpaque(before + 1);
    VarHandle.storeStoreFence();
    phaseNanos[phase] += now - phaseStart;
    phase = next;
    phaseStart = now;
    blocks += moreBlocks;
    bytesIn += movedIn;
    bytesOut += movedOut;
    version.setRelease(before + 2);
    return now;
  }

  /** What the SPE has done up to now, with no idle time. */
  Statistics.Usage work() {
    while (true) {
      long before = version.getAcquire();
      long[] nanos = phaseNanos.clone();
      int current = phase;
      long since = phaseStart;
      long doneBlocks = blocks;
      long movedIn = bytesIn;
      long movedOut = bytesOut;
      VarHandle.loadLoadFence();
      if (before % 2 == 0 && version.getOpaque() == before) {
        nanos[current] += System.nanoTime() - since;
        return new Statistics.Usage(
            doneBlocks,
            movedIn,
            movedOut,
            Duration.ofNanos(nanos[COMPUTING]),
            Duration.ofNanos(nanos[WAITING]),
            Duration.ofNanos(nanos[OVERHEAD]),
            Duration.ZERO);
      }
      Thread.onSpinWait();
    }
  }
}
