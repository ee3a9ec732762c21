package dev.roadrunner.executor.observe;

import java.time.Duration;

/** Flushes at intervals and as the JVM exits, for programs that hang, die or never close. */
final class Flusher {
  private static final Duration INTERVAL = Duration.ofMillis(100);
  private static final Duration STOP_TIMEOUT = Duration.ofSeconds(2);

  private final Thread periodic;
  private final Thread atExit;

  Flusher(Runnable flush) {
    Thread.Builder threads =
        Thread.ofPlatform().name("roadrunner-trace").daemon().inheritInheritableThreadLocals(false);
    periodic = threads.unstarted(() -> repeat(flush));
    atExit = threads.unstarted(flush);
  }

  private static void repeat(Runnable flush) {
    try {
      while (true) {
        Thread.sleep(INTERVAL);
        flush.run();
      }
    } catch (InterruptedException _) {
      // Stopped.
    }
  }

  void start() {
    periodic.start();
    try {
      Runtime.getRuntime().addShutdownHook(atExit);
    } catch (IllegalStateException _) {
      // The JVM is already exiting, so the intervals must do.
    }
  }

  void stop() {
    periodic.interrupt();
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
      periodic.join(STOP_TIMEOUT);
    } catch (IllegalStateException _) {
      // The JVM is exiting, and one more flush does no harm.
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }
}
