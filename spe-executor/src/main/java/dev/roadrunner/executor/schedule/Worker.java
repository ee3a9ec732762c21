package dev.roadrunner.executor.schedule;

import java.util.concurrent.locks.LockSupport;

/** A pool's thread. It carries whichever lane it is dealt, and rests as it is told. */
final class Worker implements Runnable {
  /** Each poll takes the offer's cache line from the submitter, so polls are spaced out. */
  private static final long POLL_NANOS = 1_500;

  private static final long SPIN_NANOS = Scheduler.CORES > 1 ? 60_000 : 0;
  private static final long NAP_NANOS = 100_000;

  final Thread thread;
  private final Scheduler scheduler;

  /** Written under the scheduler's lock; a parked worker reads it to learn that it was woken. */
  volatile IdleWorkers.Rest rest = IdleWorkers.Rest.BUSY;

  /** Nothing happened during its last rest. */
  boolean tired = true;

  /** Its last rest was a watch during which offers came and went. */
  boolean prefersWatching;

  Worker(Scheduler scheduler, int id) {
    this.scheduler = scheduler;
    this.thread =
        Thread.ofPlatform()
            .name("roadrunner-spe-" + id)
            .daemon()
            .inheritInheritableThreadLocals(false)
            .unstarted(this);
  }

  void wake() {
    rest = IdleWorkers.Rest.SPINNING;
    LockSupport.unpark(thread);
  }

  @Override
  public void run() {
    IdleWorkers idle = scheduler.idle;
    Lane lane = null;
    boolean mayStart = true;
    while (!idle.isClosed()) {
      lane = scheduler.next(this, lane, mayStart);
      tired = false;
      prefersWatching = false;
      // An interrupt that one kernel left must not reach the next, or turn parking into spinning.
      Thread.interrupted();
      if (lane != null) {
        mayStart = lane.drive(scheduler);
        continue;
      }
      mayStart =
          switch (rest) {
            case WATCHING -> watch(idle);
            case PARKED -> park(idle);
            default -> spin(idle);
          };
    }
  }

  /** Spins for as long as offers come and go, and says whether one has lasted. */
  private boolean spin(IdleWorkers idle) {
    long seen = idle.offer.getVolatile();
    long lastChange = System.nanoTime();
    for (long now = lastChange; Offer.kind(seen) != Offer.UNHURRIED; ) {
      long poll = now + POLL_NANOS;
      while (now - poll < 0) {
        Thread.onSpinWait();
        now = System.nanoTime();
      }
      long offer = idle.offer.getVolatile();
      if (offer != seen) {
        seen = offer;
        lastChange = now;
      } else if (Offer.kind(offer) == Offer.HURRIED) {
        return true;
      } else if (now - lastChange > SPIN_NANOS) {
        tired = true;
        break;
      }
    }
    return false;
  }

  private boolean watch(IdleWorkers idle) {
    long seen = idle.offer.getVolatile();
    LockSupport.parkNanos(this, NAP_NANOS);
    boolean unchanged = idle.offer.getVolatile() == seen;
    tired = unchanged;
    prefersWatching = !unchanged;
    return unchanged;
  }

  private boolean park(IdleWorkers idle) {
    while (rest == IdleWorkers.Rest.PARKED && !idle.isClosed()) {
      LockSupport.park(this);
      Thread.interrupted();
    }
    return Offer.kind(idle.offer.getVolatile()) == Offer.HURRIED;
  }
}
