package dev.roadrunner.executor.schedule;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Waits for threads that were told to end. */
public final class Threads {
  private Threads() {}

  /**
   * Returns the threads that are still alive after {@code limit}. An interrupt leaves them at most
   * {@code grace} more, and stays set.
   */
  public static List<Thread> join(List<Thread> threads, Duration limit, Duration grace) {
    long start = System.nanoTime();
    long nanos = TimeUnit.NANOSECONDS.convert(limit);
    boolean interrupted = false;
    for (Thread thread : threads) {
      while (thread.isAlive() && System.nanoTime() - start < nanos) {
        try {
          thread.join(Duration.ofNanos(nanos - (System.nanoTime() - start)));
        } catch (InterruptedException e) {
          interrupted = true;
          nanos = Math.min(nanos, System.nanoTime() - start + grace.toNanos());
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    return threads.stream().filter(Thread::isAlive).toList();
  }
}
