package dev.roadrunner.executor.program.dma;

import static dev.roadrunner.spe.Spu.LINE_BYTES;

import dev.roadrunner.executor.program.check.Access.Use;
import dev.roadrunner.executor.program.check.Operation;
import dev.roadrunner.executor.program.sync.Monitor;
import dev.roadrunner.executor.program.sync.Monitor.Hold;
import dev.roadrunner.executor.program.sync.Party;
import dev.roadrunner.executor.store.HeapBytes;
import dev.roadrunner.spe.SpeCheckException.Kind;
import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One SPE's lock-line commands. An atomic store cancels the reservation outright. Plain stores take
 * no lock, so they are noticed by comparing the line with a copy.
 */
public final class Reservation {
  private final LockLines lines;
  private final Monitor monitor;
  private final Party spe;
  private final Region store;
  private final MemorySegment copy = HeapBytes.allocate(LINE_BYTES);

  /** The lines whose present update has already been failed on purpose. */
  private final Set<Long> refused = new HashSet<>();

  private final TreeMap<Long, Operation> unretried = new TreeMap<>();
  private @Nullable Region region;
  private long address;
  private boolean lost;

  Reservation(LockLines lines, Party spe, Region store) {
    this.lines = lines;
    this.monitor = spe.monitor();
    this.spe = spe;
    this.store = store;
  }

  /** Loads and reserves a line. */
  public void get(int local, long line) {
    Region target = lines.resolve(local, line, false);
    if (isSpinningOn(line)) {
      spe.giveWay();
    }
    try (Hold _ = monitor.enter(spe)) {
      lines.load(spe, "getAndReserve", target, line, copy);
      store.touch(spe, "getAndReserve", local, LINE_BYTES, Use.WRITE);
      MemorySegment.copy(copy, 0, store.memory(), local, LINE_BYTES);
      region = target;
      address = line;
      lost = false;
      unretried.remove(line);
    }
  }

  /** A program that never stored the line it last loaded is waiting for some line to change. */
  private boolean isSpinningOn(long line) {
    try (Hold _ = monitor.enter(spe)) {
      return region != null || (lost && address == line);
    }
  }

  /** Stores a line if it is still reserved. */
  public boolean putConditional(int local, long line) {
    Region target = lines.resolve(local, line, true);
    try (Hold _ = monitor.enter(spe)) {
      store.touch(spe, "putConditional", local, LINE_BYTES, Use.READ);
      // Failing each update's first try shows a missing retry without any contention.
      boolean refuse = monitor.isChecked() && refused.add(line);
      boolean stores = !refuse && address == line && isHeld();
      region = null;
      if (stores) {
        refused.remove(line);
        lines.storeNow(spe, "putConditional", store.memory(), local, target, line);
      } else if (monitor.isChecked()) {
        unretried.put(line, spe.step("putConditional"));
      }
      return stores;
    }
  }

  /** Stores a line. */
  public void put(int local, long line) {
    Region target = lines.resolve(local, line, true);
    try (Hold _ = monitor.enter(spe)) {
      store.touch(spe, "putUnconditional", local, LINE_BYTES, Use.READ);
      lines.storeNow(spe, "putUnconditional", store.memory(), local, target, line);
    }
  }

  void cancel(long line, Party storer) {
    if (region != null && address == line) {
      region = null;
      lost = storer.row() != spe.row();
      monitor.wake(spe);
    }
  }

  /** Whether a line is reserved and unchanged. The lock must be held. */
  public boolean isHeld() {
    if (region != null) {
      long from = AddressSpace.offset(address);
      long to = from + LINE_BYTES;
      if (MemorySegment.mismatch(region.memory(), from, to, copy, 0, LINE_BYTES) >= 0) {
        region = null;
        lost = true;
      }
    }
    return region != null;
  }

  /** Whether the reservation-lost event is pending. The lock must be held. */
  public boolean isLost() {
    return !isHeld() && lost;
  }

  /** Clears the event. The lock must be held. */
  public void acknowledgeLoss() {
    lost = false;
  }

  /** Ends the program's use, and reports an update that it dropped. */
  public void finish() {
    try (Hold _ = monitor.enter(spe)) {
      region = null;
      lost = false;
      refused.clear();
      var dropped = unretried.pollFirstEntry();
      if (dropped != null) {
        throw monitor.report(
            Kind.NO_RETRY,
            "no retry: a store to the lock line at 0x%x failed, and the line was not loaded again%s"
                    .formatted(dropped.getKey(), dropped.getValue())
                + "\nRepeat from getAndReserve until putConditional returns true.");
      }
    }
  }
}
