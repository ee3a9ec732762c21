package dev.roadrunner.executor.program.sync;

import dev.roadrunner.alf.AlfException;
import dev.roadrunner.alf.WaitInterruptedException;
import dev.roadrunner.alf.WaitTimeoutException;
import dev.roadrunner.spe.ProgramFailedException;
import dev.roadrunner.spe.SpeCheckException;
import dev.roadrunner.spe.SpeCheckException.Kind;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A cell's one lock, its waits and its fate. Mailboxes, signals, lock lines, start and join all
 * pass through the lock, which gives them their memory ordering. Plain transfers never take it.
 */
public final class Monitor {
  /** The timeout of a wait that has none. */
  public static final long FOREVER = Long.MAX_VALUE;

  /** How long a standstill must last, in case a host thread has yet to make its first call. */
  private static final long DEADLOCK_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private static final long CLOSE_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

  /** A hold on the lock. */
  public interface Hold extends AutoCloseable {
    @Override
    void close();
  }

  /** Unwinds a program. It is an error so that the program's own handlers let it pass. */
  private static final class Stopped extends Error {
    private static final long serialVersionUID = 1;

    Stopped() {
      super("the cell has failed or was closed", null, false, false);
    }
  }

  private final ReentrantLock lock = new ReentrantLock();
  private final Hold hold = lock::unlock;
  private final Waiters waiters = new Waiters();
  private final boolean checked;
  private final Party host;
  private volatile boolean stopped;
  private @Nullable AlfException failure;
  private boolean failureSeen;
  private long wakes;

  /** Makes the monitor of a new cell. */
  public Monitor(boolean checked) {
    this.checked = checked;
    this.host = new Party(this, lock.newCondition(), "the host", Party.HOST_ROW);
  }

  /** A timeout for {@link #await}. */
  public static long nanos(Duration timeout) {
    return Math.clamp(TimeUnit.NANOSECONDS.convert(timeout), 0, FOREVER - 1);
  }

  /** Whether the cell runs in {@code CHECKED}. */
  public boolean isChecked() {
    return checked;
  }

  /** Whether the cell has failed or closed. */
  public boolean isStopped() {
    return stopped;
  }

  /** The party of all threads that run no program. */
  public Party host() {
    return host;
  }

  /** Makes the party of an SPE. */
  public Party newSpe(int index) {
    return new Party(this, lock.newCondition(), "SPE " + index, Party.HOST_ROW + 1 + index);
  }

  /** Takes the lock, whatever has become of the cell. */
  @SuppressWarnings("LockNotBeforeTry") // The hold unlocks.
  public Hold lock() {
    lock.lock();
    return hold;
  }

  /** Takes the lock for a party's call, unless the cell has failed or closed. */
  public Hold enter(Party party) {
    try (Hold _ = lock()) {
      if (party.isHost()) {
        refuseProgram();
        waiters.hostThreads.add(Thread.currentThread());
      }
      requireLive(party);
      return lock();
    }
  }

  /** Refuses a program that makes one of the host's calls. The lock must be held. */
  public void refuseProgram() {
    Party spe = waiters.programs.get(Thread.currentThread());
    if (spe != null) {
      throw new IllegalStateException(spe + " must use its Spu, not the host's side of its cell");
    }
  }

  /** Throws if the cell has failed or closed. The host must hold the lock; a program need not. */
  public void requireLive(Party party) {
    if (stopped) {
      if (!party.isHost()) {
        throw new Stopped();
      }
      throw failure == null ? new IllegalStateException("the cell is closed") : retold(failure);
    }
  }

  /** Makes a party look again at what it waits for. The lock must be held. */
  public void wake(Party party) {
    wakes++;
    party.changed.signalAll();
  }

  /** Waits, holding the lock, until {@code ready}; a timeout names what everyone waits for. */
  public void await(Party party, String what, BooleanSupplier ready, long nanos) {
    if (!tryAwait(party, what, ready, nanos)) {
      throw new WaitTimeoutException(
          "the host has waited %s for %s%s"
              .formatted(Duration.ofNanos(nanos), what, waiters.describe()));
    }
  }

  /** As {@link #await}, but says whether it became ready in time. */
  public boolean tryAwait(Party party, String what, BooleanSupplier ready, long nanos) {
    if (ready.getAsBoolean()) {
      return true;
    }
    party.idle();
    Thread thread = Thread.currentThread();
    boolean timed = nanos != FOREVER;
    waiters.waits.put(thread, new Waiters.Wait(party, what, party.site(), ready, timed));
    try {
      for (long left = nanos; !ready.getAsBoolean(); requireLive(party)) {
        if (left <= 0) {
          return false;
        } else if (timed) {
          left = party.changed.awaitNanos(left);
        } else if (checked && party.isHost()) {
          watchForDeadlock();
        } else {
          party.changed.await();
        }
      }
      return true;
    } catch (InterruptedException e) {
      thread.interrupt();
      requireLive(party);
      throw new WaitInterruptedException("interrupted while waiting for " + what);
    } finally {
      waiters.waits.remove(thread);
    }
  }

  @SuppressWarnings("WaitNotInLoop") // The caller loops.
  private void watchForDeadlock() throws InterruptedException {
    long before = wakes;
    boolean quiet = host.changed.awaitNanos(DEADLOCK_NANOS) <= 0 && wakes == before;
    if (quiet && !stopped && waiters.isEveryoneStuck()) {
      throw report(Kind.DEADLOCK, "deadlock: everyone waits" + waiters.describe());
    }
  }

  /** Notes that a thread runs a program. The lock must be held. */
  public void started(Thread thread, Party spe) {
    waiters.programs.put(thread, spe);
    wakes++;
  }

  /** Notes that the calling thread's program has ended. The lock must be held. */
  public void ended() {
    waiters.programs.remove(Thread.currentThread());
    wake(host);
  }

  /** Fails the cell with a finding, even if the caller's program goes on to catch it. */
  public SpeCheckException report(Kind kind, String message) {
    var finding = new SpeCheckException(kind, message, null);
    try (Hold _ = lock()) {
      failureSeen |= !stopped && !waiters.programs.containsKey(Thread.currentThread());
      fail(finding);
    }
    return finding;
  }

  /** Fails the cell, unless it has already failed or closed. */
  public void fail(AlfException cause) {
    try (Hold _ = lock()) {
      if (!stopped) {
        failure = cause;
        stop();
      }
    }
  }

  private void stop() {
    stopped = true;
    waiters.programs.keySet().forEach(Thread::interrupt);
    wake(host);
  }

  /** A copy of the failure with the host's own stack. */
  private AlfException retold(AlfException original) {
    failureSeen = true;
    String message = String.valueOf(original.getMessage());
    if (original instanceof SpeCheckException finding) {
      return new SpeCheckException(finding.kind(), message, finding);
    }
    Throwable cause = original.getCause();
    return new ProgramFailedException(message, cause == null ? original : cause);
  }

  /**
   * Lets programs run for as long as they can end by themselves, and then stops the cell. The lock
   * must be held.
   *
   * @param troubles receives the programs that were cut short, or a failure that no one has seen
   */
  public void shutDown(Duration timeout, List<AlfException> troubles) {
    long start = System.nanoTime();
    try {
      while (!stopped && !waiters.areProgramsStuck()) {
        long left = nanos(timeout) - (System.nanoTime() - start);
        if (left <= 0) {
          break;
        }
        long _ = host.changed.awaitNanos(Math.min(left, CLOSE_POLL_NANOS));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (failure != null && !failureSeen) {
      troubles.add(retold(failure));
    } else if (!stopped && !waiters.programs.isEmpty()) {
      troubles.add(new AlfException("closing the cell cut programs short" + waiters.describe()));
    }
    stop();
  }
}
