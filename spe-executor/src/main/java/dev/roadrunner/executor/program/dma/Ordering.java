package dev.roadrunner.executor.program.dma;

import dev.roadrunner.executor.program.check.Marks;
import dev.roadrunner.executor.program.check.Site;
import dev.roadrunner.spe.Order;
import java.util.Arrays;

/** The fence and barrier rules: numbers a queue's commands, and says what each comes after. */
final class Ordering {
  /** For each tag, all that is over once its group is complete. */
  private final Marks[] groups = new Marks[Marks.TAGS];

  /** For each tag, all that barriers put before its future commands. */
  private final Marks[] floors = new Marks[Marks.TAGS];

  private long issued;

  Ordering() {
    Arrays.fill(groups, Marks.NONE);
    Arrays.fill(floors, Marks.NONE);
  }

  Command next(String verb, int tag, Order order, Site site, Work work) {
    Marks after = order == Order.NONE ? floors[tag] : floors[tag].join(groups[tag]);
    if (order == Order.BARRIER) {
      floors[tag] = after;
    }
    issued++;
    groups[tag] = groups[tag].join(after).raise(tag, issued);
    return new Command(verb, tag, issued, after, site, work);
  }

  /** Puts every command so far before every future one. */
  void barrier() {
    Arrays.fill(floors, completion(-1));
  }

  /** All that is over once the selected groups are complete. */
  Marks completion(int mask) {
    Marks marks = Marks.NONE;
    for (int rest = mask; rest != 0; rest &= rest - 1) {
      marks = marks.join(groups[Integer.numberOfTrailingZeros(rest)]);
    }
    return marks;
  }
}
