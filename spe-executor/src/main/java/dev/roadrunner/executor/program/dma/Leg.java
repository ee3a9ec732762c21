package dev.roadrunner.executor.program.dma;

import dev.roadrunner.executor.program.check.Clock;
import dev.roadrunner.executor.program.check.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a command that runs without the program's help.
 *
 * @param outward whether the pieces drain local store
 * @param elements the list elements that the pieces came from
 * @param delivery done under the monitor's lock in place of plain copies, for a signal or lock line
 */
record Leg(
    boolean outward, List<Piece> pieces, Span elements, boolean stalls, @Nullable Delivery delivery)
    implements Work {

  /** Bytes of local store. */
  record Span(int local, int bytes) {
    static final Span EMPTY = new Span(0, 0);

    boolean overlaps(Span other) {
      return Math.max(local, other.local) < Math.min(local + bytes, other.local + other.bytes);
    }
  }

  /** One contiguous copy. */
  record Piece(int local, Region region, long offset, int bytes) {}

  /** An effect that passes on what the command knew at its start. */
  interface Delivery {
    void deliver(Operation operation, Clock start);
  }

  static Leg of(boolean outward, List<Piece> pieces, @Nullable Delivery delivery) {
    return new Leg(outward, pieces, Span.EMPTY, false, delivery);
  }

  /** The local bytes from the first piece to the last, which lie in rising order. */
  Span buffer() {
    if (pieces.isEmpty()) {
      return Span.EMPTY;
    }
    int from = pieces.getFirst().local();
    return new Span(from, pieces.getLast().local() + pieces.getLast().bytes() - from);
  }

  @Override
  public Leg nextLeg() {
    return this;
  }
}
