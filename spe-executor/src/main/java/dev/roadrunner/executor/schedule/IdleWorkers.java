package dev.roadrunner.executor.schedule;

import java.util.ArrayDeque;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The workers that hold no lane. The scheduler's lock guards it.
 *
 * <p>While a hurried offer stands, some idle worker is spinning or being woken; while an unhurried
 * one stands, some worker is spinning or watching. So no offer is missed, and a submitter makes no
 * system call as long as a worker spins.
 */
final class IdleWorkers {
  private static final int MAX_SPINNING = Math.max(1, Scheduler.CORES / 2);

  /** How a worker passes the time. */
  enum Rest {
    BUSY,
    /** Polls the offer, or was woken to look at it. */
    SPINNING,
    /** Looks at the offer between naps. */
    WATCHING,
    PARKED
  }

  final PaddedLong offer = new PaddedLong();
  private final ArrayDeque<Worker> parked = new ArrayDeque<>();
  private @Nullable Worker watcher;
  private int spinning;
  private volatile boolean closed;

  void offer(int kind) {
    long current = offer.getVolatile();
    if (Offer.kind(current) != kind) {
      offer.setRelease(Offer.after(current, kind));
    }
  }

  /** Shows a watcher that the queue's last run was short. */
  void renewOffer() {
    if (Offer.kind(offer.getVolatile()) == Offer.UNHURRIED) {
      offer(Offer.NONE);
    }
  }

  /** Wakes workers for the standing offer until {@code wanted} are on their way. */
  void recruit(int wanted) {
    int kind = Offer.kind(offer.getVolatile());
    if (kind == Offer.NONE || (kind == Offer.UNHURRIED && (spinning > 0 || watcher != null))) {
      return;
    }
    while (spinning < (kind == Offer.HURRIED ? wanted : 1)) {
      Worker worker = watcher != null ? watcher : parked.pollFirst();
      if (worker == null) {
        return;
      }
      watcher = null;
      spinning++;
      worker.wake();
    }
  }

  void leave(Worker worker) {
    Rest rest = worker.rest;
    if (rest != Rest.BUSY) {
      spinning -= rest == Rest.SPINNING ? 1 : 0;
      watcher = rest == Rest.WATCHING ? null : watcher;
      worker.rest = Rest.BUSY;
    }
  }

  void rest(Worker worker) {
    int kind = Offer.kind(offer.getVolatile());
    if (kind == Offer.UNHURRIED || (kind == Offer.NONE && worker.prefersWatching)) {
      if (watcher == null) {
        watcher = worker;
        worker.rest = Rest.WATCHING;
        return;
      }
    } else if (spinning < MAX_SPINNING && (kind == Offer.HURRIED || !worker.tired)) {
      spinning++;
      worker.rest = Rest.SPINNING;
      return;
    }
    parked.addFirst(worker);
    worker.rest = Rest.PARKED;
    if (closed) {
      LockSupport.unpark(worker.thread);
    }
  }

  boolean isClosed() {
    return closed;
  }

  void close() {
    closed = true;
    parked.forEach(worker -> LockSupport.unpark(worker.thread));
  }
}
