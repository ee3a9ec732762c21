package dev.roadrunner.executor.program.dma;

import dev.roadrunner.executor.program.check.Access.Use;
import dev.roadrunner.executor.program.check.Clock;
import dev.roadrunner.executor.program.check.Marks;
import dev.roadrunner.executor.program.check.Operation;
import dev.roadrunner.executor.program.check.Poison;
import dev.roadrunner.executor.program.sync.Monitor;
import dev.roadrunner.executor.program.sync.Party;
import dev.roadrunner.spe.SpeCheckException.Kind;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks each command when it starts, and completes it as late as it can, newest first. */
final class LateMover implements Mover {
  /** A group is found complete at this many polls after its last command. */
  private static final int POLLS = 3;

  /** A program that only ever waits for other tags is flushed after this many waits. */
  private static final int WAITS_PER_FLUSH = 64;

  private final String name;
  private final int row;
  private final Party issuer;
  private final Monitor monitor;
  private final Region store;
  private final Arena arena;
  private final List<Flight> flights = new ArrayList<>();
  private final @Nullable Operation[] lastCommands = new Operation[Marks.TAGS];
  private final @Nullable Operation[] lastTransfers = new Operation[Marks.TAGS];
  private final int[] polls = new int[Marks.TAGS];
  private final @Nullable Flight[] recentGets = new Flight[Poison.SERIALS];
  private @Nullable MemorySegment shadow;
  private int serial;
  private int waits;

  LateMover(String name, int row, Party issuer, Region store, Arena arena) {
    this.name = name;
    this.row = row;
    this.issuer = issuer;
    this.monitor = issuer.monitor();
    this.store = store;
    this.arena = arena;
  }

  @Override
  public boolean start(Command command) {
    Clock start = issuer.clock().with(row, command.after());
    Leg leg = readLeg(command);
    Operation operation = operation(command, leg.stalls());
    record(leg, operation, start);
    if (shadow == null) {
      shadow = arena.allocate(store.memory().byteSize(), Long.BYTES);
    }
    var flight = new Flight(command, leg, operation, start, store.memory(), shadow);
    arm(flight);
    flights.add(flight);
    operation.settleBy(() -> settle(flight));
    lastCommands[command.tag()] = operation;
    if (!leg.pieces().isEmpty()) {
      lastTransfers[command.tag()] = operation;
    }
    polls[command.tag()] = 0;
    return leg.stalls();
  }

  private Operation operation(Command command, boolean partial) {
    return new Operation(
        name, command.verb(), command.site(), row, command.tag(), command.number(), partial);
  }

  private Leg readLeg(Command command) {
    // The list itself may be on its way. If that is a race, recording the leg will report it.
    Leg.Span unread = command.work().unread();
    for (Flight flight : flights) {
      if (!flight.leg.outward() && unread.overlaps(flight.leg.buffer())) {
        settle(flight);
      }
    }
    return command.work().nextLeg();
  }

  private void record(Leg leg, Operation operation, Clock start) {
    store.record(operation, start, leg.elements().local(), leg.elements().bytes(), Use.READ);
    Use near = leg.outward() ? Use.READ : Use.WRITE;
    Use far = leg.outward() ? Use.WRITE : Use.READ;
    if (leg.delivery() != null) {
      far = Use.ATOMIC_WRITE;
    }
    for (Leg.Piece piece : leg.pieces()) {
      store.record(operation, start, piece.local(), piece.bytes(), near);
      piece.region().record(operation, start, piece.offset(), piece.bytes(), far);
    }
  }

  private void arm(Flight flight) {
    Leg leg = flight.leg;
    // Two puts may share a source, and so a shadow: look at the old copy before replacing it.
    for (Flight other : flights) {
      if (other.uses(leg.buffer()) || other.uses(leg.elements())) {
        requireNoDamage(other, other.damage());
      }
    }
    if (leg.outward()) {
      leg.pieces().forEach(piece -> requireNoPoison(flight, piece));
    } else {
      serial = (serial + 1) % Poison.SERIALS;
      recentGets[serial] = flight;
    }
    flight.arm(serial);
  }

  private void requireNoPoison(Flight put, Leg.Piece piece) {
    int found = Poison.find(store.memory(), piece.local(), piece.bytes());
    Flight get = found < 0 ? null : recentGets[found];
    if (get != null) {
      throw monitor.report(
          Kind.EARLY_READ,
          "early read: %s were read before the get was waited for, and the put sends the result%s%s"
              .formatted(describe(get.leg.buffer()), get.operation, put.operation));
    }
  }

  private void requireNoDamage(Flight flight, Leg.@Nullable Span damage) {
    if (damage != null) {
      throw monitor.report(
          Kind.EARLY_WRITE,
          "early write: %s were changed before this was waited for%s"
              .formatted(describe(damage), flight.operation));
    }
  }

  private String describe(Leg.Span span) {
    return store.describe(span.local(), (long) span.local() + span.bytes());
  }

  /** Another thread calls this only for a flight that has landed, so it never reads the list. */
  private void settle(Flight flight) {
    if (flight.leg.outward()) {
      land(flight);
    } else if (!flight.hasLanded()) {
      landPredecessors(flight);
    }
    requireNoDamage(flight, flight.settle());
  }

  private void land(Flight flight) {
    if (flight.hasLanded()) {
      return;
    }
    landPredecessors(flight);
    Leg.Delivery delivery = flight.leg.delivery();
    if (delivery != null) {
      // A delivery reads the local store itself.
      requireNoDamage(flight, flight.damage());
    }
    flight.land();
    if (delivery != null) {
      try (Monitor.Hold _ = monitor.enter(issuer)) {
        Command command = flight.command;
        Marks itself = Marks.NONE.raise(command.tag(), command.number());
        // A queued lock-line store is fenced, so its reader may take its whole group as complete.
        delivery.deliver(
            flight.operation,
            flight.leg.pieces().isEmpty() ? flight.start : flight.start.with(row, itself));
      }
    }
  }

  private void landPredecessors(Flight flight) {
    for (Flight other : flights.reversed()) {
      if (flight.command.follows(other.command)) {
        land(other);
      }
    }
  }

  @Override
  public int inFlight() {
    int count = 0;
    for (Flight flight : flights) {
      count += flight.leg.stalls() ? 0 : 1;
    }
    return count;
  }

  @Override
  public void retireOne() {
    for (int i = flights.size() - 1; i >= 0; i--) {
      Flight flight = flights.get(i);
      if (!flight.leg.stalls()
          && flights.stream().noneMatch(other -> flight.command.follows(other.command))) {
        settle(flight);
        flights.remove(i);
        return;
      }
    }
  }

  @Override
  public int poll(int mask) {
    int complete = 0;
    for (int rest = mask; rest != 0; rest &= rest - 1) {
      int tag = Integer.numberOfTrailingZeros(rest);
      Operation last = lastCommands[tag];
      if (last == null || last.isOverAt(issuer.clock()) || ++polls[tag] >= POLLS) {
        complete |= 1 << tag;
      }
    }
    return complete;
  }

  @Override
  public void complete(Marks marks) {
    issuer.learn(row, marks);
    catchUp();
    if (++waits % WAITS_PER_FLUSH == 0) {
      flush();
    }
  }

  @Override
  public void completeLeg(Command list) {
    for (Flight flight : flights) {
      if (flight.command.number() == list.number()) {
        flight.operation.endsAt(issuer.tick());
      }
    }
    complete(list.after());
  }

  @Override
  public void catchUp() {
    for (int i = flights.size() - 1; i >= 0; i--) {
      if (flights.get(i).operation.isOverAt(issuer.clock())) {
        settle(flights.get(i));
        flights.remove(i);
      }
    }
  }

  @Override
  public void flush() {
    for (Flight flight : flights.reversed()) {
      if (flight.leg.outward()) {
        land(flight);
      }
    }
  }

  @Override
  public void finish() {
    for (int tag = 0; tag < Marks.TAGS; tag++) {
      Operation last = lastTransfers[tag];
      if (last != null && !last.isOverAt(issuer.clock())) {
        throw monitor.report(
            Kind.EARLY_EXIT,
            "early exit: %s ended with a transfer pending%s%s\nWait for it, with mask 0x%x."
                .formatted(issuer, bufferOf(tag), last, 1 << tag));
      }
    }
    flush();
    flights.clear();
  }

  private String bufferOf(int tag) {
    return flights.reversed().stream()
        .filter(flight -> flight.command.tag() == tag && !flight.leg.pieces().isEmpty())
        .findFirst()
        .map(flight -> " on " + describe(flight.leg.buffer()))
        .orElse("");
  }
}
