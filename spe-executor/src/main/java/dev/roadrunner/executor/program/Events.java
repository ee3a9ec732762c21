package dev.roadrunner.executor.program;

import dev.roadrunner.executor.program.dma.DmaQueue;
import dev.roadrunner.executor.program.dma.Reservation;
import dev.roadrunner.executor.program.sync.Monitor;
import dev.roadrunner.executor.program.sync.Party;
import dev.roadrunner.spe.Outbox;
import dev.roadrunner.spe.Signal;
import dev.roadrunner.spe.Spu.Event;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Lets a program wait for several things at once. */
record Events(
    Party spe,
    Channels channels,
    DmaQueue queue,
    Reservation reservation,
    Decrementer decrementer) {

  /** A plain store to a reserved line wakes no one, so the line is looked at this often. */
  private static final long LINE_POLL_NANOS = 1_000_000;

  Set<Event> await(Set<Event> wanted) {
    if (wanted.isEmpty()) {
      throw new IllegalArgumentException("a wait for no event would never end");
    }
    String what = "one of " + EnumSet.copyOf(wanted);
    BooleanSupplier ready = () -> wanted.stream().anyMatch(this::isPending);
    try (Monitor.Hold _ = spe.monitor().enter(spe)) {
      while (!spe.monitor().tryAwait(spe, what, ready, patience(wanted))) {
        spe.monitor().requireLive(spe);
      }
      return take(wanted);
    }
  }

  Set<Event> poll(Set<Event> wanted) {
    Set<Event> pending;
    try (Monitor.Hold _ = spe.monitor().enter(spe)) {
      pending = take(wanted);
    }
    if (pending.size() < wanted.size()) {
      spe.giveWay();
    }
    return pending;
  }

  private long patience(Set<Event> wanted) {
    long nanos = wanted.contains(Event.DECREMENTER) ? decrementer.nanosToExpiry() : Monitor.FOREVER;
    boolean watchesLine = wanted.contains(Event.RESERVATION_LOST) && reservation.isHeld();
    return watchesLine ? Math.min(nanos, LINE_POLL_NANOS) : nanos;
  }

  private Set<Event> take(Set<Event> wanted) {
    Set<Event> pending = EnumSet.noneOf(Event.class);
    wanted.stream().filter(this::isPending).forEach(pending::add);
    if (pending.contains(Event.DECREMENTER)) {
      decrementer.acknowledge();
    }
    if (pending.contains(Event.RESERVATION_LOST)) {
      reservation.acknowledgeLoss();
    }
    return pending;
  }

  private boolean isPending(Event event) {
    return switch (event) {
      case MAILBOX -> channels.inbox.hasWord();
      case OUTBOX_ROOM -> channels.outbox(Outbox.PLAIN).hasRoom();
      case INTERRUPT_OUTBOX_ROOM -> channels.outbox(Outbox.INTERRUPT).hasRoom();
      case SIGNAL_ONE -> channels.signal(Signal.ONE).isPending();
      case SIGNAL_TWO -> channels.signal(Signal.TWO).isPending();
      case LIST_STALL -> queue.hasStalls();
      case DECREMENTER -> decrementer.hasExpired();
      case RESERVATION_LOST -> reservation.isLost();
    };
  }
}
