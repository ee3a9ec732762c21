package dev.roadrunner.executor;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.SpeKernel;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;

/** Pools, data and kernels that many tests use. */
final class Fixtures {
  static final SpeKernel NOTHING = _ -> {};
  static final SpeKernel COPY = block -> block.out(0).copyFrom(block.in(0));
  static final SpeKernel INCREMENT =
      block -> {
        MemorySegment data = block.inOut(0);
        for (long i = 0; i < block.count(); i++) {
          data.setAtIndex(JAVA_LONG, i, data.getAtIndex(JAVA_LONG, i) + 1);
        }
      };

  private Fixtures() {}

  static Alf open(Mode mode, int spes) {
    return Alf.builder().mode(mode).spes(spes).open();
  }

  static Alf open(int spes) {
    return open(Mode.FAST, spes);
  }

  static long[] indices(int count) {
    return LongStream.range(0, count).toArray();
  }

  static MemorySegment longs(Alf alf, long... values) {
    return alf.allocate(JAVA_LONG, values.length).copyFrom(MemorySegment.ofArray(values));
  }

  /** Polls until the condition holds; the test's deadline bounds the wait. */
  static void until(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(1);
    }
  }

  /** A kernel that holds its SPE until the gate is opened. */
  static final class Gate implements AutoCloseable {
    private final Semaphore entered = new Semaphore(0);
    private final CountDownLatch opened = new CountDownLatch(1);

    SpeKernel kernel() {
      return _ -> pass();
    }

    void pass() throws InterruptedException {
      entered.release();
      opened.await();
    }

    void awaitEntry() throws InterruptedException {
      entered.acquire();
    }

    void open() {
      opened.countDown();
    }

    @Override
    public void close() {
      open();
    }
  }
}
