package dev.roadrunner.executor.program.dma;

import static dev.roadrunner.spe.Spu.LINE_BYTES;

import dev.roadrunner.executor.program.check.Access.Use;
import dev.roadrunner.executor.program.check.Clock;
import dev.roadrunner.executor.program.sync.Monitor;
import dev.roadrunner.executor.program.sync.Party;
import dev.roadrunner.executor.store.HeapBytes;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Atomic loads and stores of 128-byte lines. All of it is guarded by the monitor's lock. */
public final class LockLines {
  private final Monitor monitor;
  private final AddressSpace space;
  private final List<Reservation> reservations = new ArrayList<>();

  /** What the last store to each line knew, in {@code CHECKED}. */
  private final Map<Long, Clock> published = new HashMap<>();

  /** Starts with no reservation. */
  public LockLines(Monitor monitor, AddressSpace space) {
    this.monitor = monitor;
    this.space = space;
  }

  /** Makes the reservation of an SPE. */
  public Reservation newReservation(Party spe, Region store) {
    var reservation = new Reservation(this, spe, store);
    reservations.add(reservation);
    return reservation;
  }

  /** Changes a line for the host. */
  public void update(long address, Consumer<MemorySegment> action) {
    Party host = monitor.host();
    MemorySegment copy = HeapBytes.allocate(LINE_BYTES);
    Region region = resolve(0, address, true);
    load(host, "updateLine", region, address, copy);
    action.accept(copy);
    storeNow(host, "updateLine", copy, 0, region, address);
  }

  Region resolve(int local, long address, boolean writes) {
    Rules.requireLine(local, address);
    return space.resolve(address, LINE_BYTES, writes);
  }

  void load(Party party, String verb, Region region, long address, MemorySegment copy) {
    long offset = AddressSpace.offset(address);
    party.learn(published.getOrDefault(address, Clock.ZERO));
    region.touch(party, verb, offset, LINE_BYTES, Use.ATOMIC_READ);
    MemorySegment.copy(region.memory(), offset, copy, 0, LINE_BYTES);
  }

  void storeNow(
      Party party, String verb, MemorySegment source, int from, Region region, long address) {
    region.touch(party, verb, AddressSpace.offset(address), LINE_BYTES, Use.ATOMIC_WRITE);
    store(party, source, from, region, address, party.clock());
  }

  void store(
      Party party, MemorySegment source, int from, Region region, long address, Clock known) {
    MemorySegment.copy(source, from, region.memory(), AddressSpace.offset(address), LINE_BYTES);
    if (monitor.isChecked()) {
      published.put(address, known);
    }
    for (Reservation reservation : reservations) {
      reservation.cancel(address, party);
    }
  }
}
