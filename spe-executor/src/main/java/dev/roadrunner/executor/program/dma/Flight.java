package dev.roadrunner.executor.program.dma;

import dev.roadrunner.executor.program.check.Clock;
import dev.roadrunner.executor.program.check.Operation;
import dev.roadrunner.executor.program.check.Poison;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * A checked leg, which passes three points.
 *
 * <ol>
 *   <li><i>Armed</i>, at issue: a get poisons its buffer, and a put or list is copied to the same
 *       place in a shadow of the local store.
 *   <li><i>Landed</i>, when someone else may need it: the far side is read or written. A get that
 *       lands early goes into the shadow, so the program cannot tell when this happened.
 *   <li><i>Settled</i>, when it is known to be over: the buffer must be as it was armed, and a get
 *       delivers its data.
 * </ol>
 *
 * <p>Only the issuer arms and lands. Whoever is ordered after a landed flight may settle it.
 */
final class Flight {
  final Command command;
  final Leg leg;
  final Operation operation;
  final Clock start;
  private final MemorySegment store;
  private final MemorySegment shadow;
  private int serial;
  private boolean landed;
  private boolean settled;

  Flight(
      Command command,
      Leg leg,
      Operation operation,
      Clock start,
      MemorySegment store,
      MemorySegment shadow) {
    this.command = command;
    this.leg = leg;
    this.operation = operation;
    this.start = start;
    this.store = store;
    this.shadow = shadow;
  }

  synchronized void arm(int serial) {
    this.serial = serial;
    save(leg.elements().local(), leg.elements().bytes());
    for (Leg.Piece piece : leg.pieces()) {
      if (leg.outward()) {
        save(piece.local(), piece.bytes());
      } else {
        Poison.fill(store, piece.local(), piece.bytes(), serial);
      }
    }
  }

  private void save(int local, int bytes) {
    MemorySegment.copy(store, local, shadow, local, bytes);
  }

  boolean uses(Leg.Span span) {
    return span.overlaps(leg.buffer()) || span.overlaps(leg.elements());
  }

  synchronized boolean hasLanded() {
    return landed;
  }

  /** Moves the far side's bytes. The caller makes the leg's delivery, if it has one. */
  synchronized void land() {
    landed = true;
    if (leg.delivery() == null) {
      leg.pieces().forEach(piece -> PromptMover.copy(leg.outward(), shadow, piece));
    }
  }

  /** A buffer or list that the program has changed since it was armed. */
  synchronized Leg.@Nullable Span damage() {
    if (settled) {
      return null;
    }
    if (!isAsSaved(leg.elements().local(), leg.elements().bytes())) {
      return leg.elements();
    }
    for (Leg.Piece piece : leg.pieces()) {
      if (leg.outward()
          ? !isAsSaved(piece.local(), piece.bytes())
          : !Poison.isIntact(store, piece.local(), piece.bytes(), serial)) {
        return new Leg.Span(piece.local(), piece.bytes());
      }
    }
    return null;
  }

  private boolean isAsSaved(long local, int bytes) {
    return MemorySegment.mismatch(store, local, local + bytes, shadow, local, local + bytes) < 0;
  }

  /** Ends the flight, unless it returns {@link #damage}. A put must have landed. */
  synchronized Leg.@Nullable Span settle() {
    Leg.Span damage = damage();
    if (damage != null || settled) {
      return damage;
    }
    if (!leg.outward()) {
      for (Leg.Piece piece : leg.pieces()) {
        if (landed) {
          MemorySegment.copy(shadow, piece.local(), store, piece.local(), piece.bytes());
        } else {
          PromptMover.copy(false, store, piece);
        }
      }
    }
    landed = true;
    settled = true;
    operation.settleBy(null);
    return null;
  }
}
