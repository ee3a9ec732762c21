package dev.roadrunner.executor.check;

import java.util.HashMap;
import java.util.Map;

/** How far a task's blocks have all run, given runs that end in any order. Not thread-safe. */
final class DonePrefix {
  /** The ends of the runs that ended ahead of the prefix, by their first blocks. */
  private final Map<Long, Long> ahead = new HashMap<>();

  private long end;

  void addRun(long firstBlock, long blocks) {
    if (blocks > 0) {
      ahead.put(firstBlock, firstBlock + blocks);
    }
    for (Long next = ahead.remove(end); next != null; next = ahead.remove(end)) {
      end = next;
    }
  }

  /** All blocks below this one have run. */
  long end() {
    return end;
  }
}
