package dev.roadrunner.executor.program.dma;

import dev.roadrunner.executor.program.check.Marks;
import dev.roadrunner.executor.program.check.Site;

/** An entry of a queue. {@code after} covers all that must complete first, however indirectly. */
record Command(String verb, int tag, long number, Marks after, Site site, Work work) {
  boolean follows(Command other) {
    return after.covers(other.tag, other.number);
  }
}
