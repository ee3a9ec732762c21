package dev.roadrunner.executor.program.dma;

/** What a command does. Only a list has more than one leg. */
interface Work {
  /** The local bytes that {@link #nextLeg} may read. */
  default Leg.Span unread() {
    return Leg.Span.EMPTY;
  }

  /** Everything up to the next stall, or to the end. */
  Leg nextLeg();
}
