package dev.roadrunner.jmh;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Times a cache line's trip from one core to another. A hypervisor can change it fourfold between
 * runs, and the cost of every fine-grained benchmark follows it.
 */
final class CoreDistance {
  private static final long NANOS = 200_000_000;

  private CoreDistance() {}

  static long nanos() {
    AtomicLong ball = new AtomicLong();
    Thread.ofPlatform().daemon().start(() -> play(ball, 1));
    play(ball, 0);
    return NANOS / Math.max(1, ball.get());
  }

  private static void play(AtomicLong ball, int side) {
    long start = System.nanoTime();
    for (int looks = 1; looks % 1024 != 0 || System.nanoTime() - start < NANOS; looks++) {
      long seen = ball.getAcquire();
      if ((seen & 1) == side) {
        ball.setRelease(seen + 1);
      }
    }
  }
}
