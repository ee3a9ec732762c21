package dev.roadrunner.executor.program.dma;

import dev.roadrunner.executor.program.sync.Monitor;
import dev.roadrunner.executor.program.sync.Party;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/** Carries out each command at once, so nothing is left undone while a program blocks or spins. */
final class PromptMover implements Mover {
  private final Party issuer;
  private final MemorySegment store;

  PromptMover(Party issuer, MemorySegment store) {
    this.issuer = issuer;
    this.store = store;
  }

  static void copy(boolean outward, MemorySegment store, Leg.Piece piece) {
    if (outward) {
      MemorySegment.copy(
          store, piece.local(), piece.region().memory(), piece.offset(), piece.bytes());
    } else {
      MemorySegment.copy(
          piece.region().memory(), piece.offset(), store, piece.local(), piece.bytes());
    }
  }

  @Override
  public boolean start(Command command) {
    Leg leg = command.work().nextLeg();
    if (leg.delivery() != null) {
      try (Monitor.Hold _ = issuer.monitor().enter(issuer)) {
        leg.delivery().deliver(issuer.step(command.verb()), issuer.clock());
      }
    } else {
      // Whoever polls for these bytes must also see those of the commands before.
      VarHandle.fullFence();
      leg.pieces().forEach(piece -> copy(leg.outward(), store, piece));
    }
    return leg.stalls();
  }
}
