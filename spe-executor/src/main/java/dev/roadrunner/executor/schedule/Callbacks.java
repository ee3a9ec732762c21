package dev.roadrunner.executor.schedule;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The threads that complete futures and fire timeouts. They start only when first needed. */
final class Callbacks {
  private final List<Thread> threads = new ArrayList<>();
  private @Nullable ForkJoinPool completer;
  private @Nullable ScheduledThreadPoolExecutor timer;
  private boolean closed;

  void execute(Runnable callback) {
    synchronized (this) {
      if (!closed) {
        if (completer == null) {
          // This kind of pool adds a thread while a callback waits for another future.
          completer =
              new ForkJoinPool(
                  Math.max(2, Scheduler.CORES),
                  pool -> track(new ForkJoinWorkerThread(pool) {}, "roadrunner-callback"),
                  null,
                  true);
        }
        completer.execute(callback);
        return;
      }
    }
    // The caller may hold an SPE.
    Thread.ofPlatform().name("roadrunner-callback").daemon().start(callback);
  }

  synchronized Future<?> schedule(Runnable action, Duration delay) {
    if (closed) {
      return CompletableFuture.completedFuture(null);
    }
    if (timer == null) {
      timer = new ScheduledThreadPoolExecutor(1, run -> track(new Thread(run), "roadrunner-timer"));
      timer.setRemoveOnCancelPolicy(true);
    }
    return timer.schedule(action, TimeUnit.NANOSECONDS.convert(delay), TimeUnit.NANOSECONDS);
  }

  private synchronized <T extends Thread> T track(T thread, String name) {
    thread.setName(name);
    thread.setDaemon(true);
    threads.removeIf(old -> old.getState() == Thread.State.TERMINATED);
    threads.add(thread);
    return thread;
  }

  /** Lets queued callbacks run, and returns the threads to wait for. The caller may be one. */
  synchronized List<Thread> shutDown() {
    closed = true;
    if (completer != null) {
      completer.shutdown();
    }
    if (timer != null) {
      timer.shutdownNow();
    }
    return threads.contains(Thread.currentThread()) ? List.of() : List.copyOf(threads);
  }
}
