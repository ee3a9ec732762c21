package dev.roadrunner.executor.program.check;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * For each byte of a region, the accesses that a new one could still race with. An access is
 * forgotten only when whatever races with it also races with its successor, so none is missed.
 * Thread-safe.
 */
public final class History {
  private static final int FIRST_COMPACTION = 1 << 16;

  /** Each entry holds up to the next key. The lists are never changed, as neighbours share them. */
  private final NavigableMap<Long, List<Access>> spans = new TreeMap<>(Map.of(0L, List.of()));

  private int nextCompaction = FIRST_COMPACTION;

  /** Starts with no access. */
  public History() {}

  /**
   * Adds an access that begins at {@code start}, unless it races.
   *
   * @param predecessors receives the conflicting operations that are ordered before it
   */
  public synchronized @Nullable Race record(
      Access access, Clock start, List<Operation> predecessors) {
    split(access.from());
    split(access.to());
    NavigableMap<Long, List<Access>> covered =
        spans.subMap(access.from(), true, access.to(), false);
    List<Access> previous = null;
    for (var entries = covered.entrySet().iterator(); entries.hasNext(); ) {
      Map.Entry<Long, List<Access>> span = entries.next();
      List<Access> kept = new ArrayList<>(span.getValue().size() + 1);
      for (Access earlier : span.getValue()) {
        boolean ordered = earlier.operation().isOverAt(start);
        boolean conflicts = access.use().conflictsWith(earlier.use());
        if (conflicts) {
          if (!ordered) {
            return new Race(earlier, access);
          }
          predecessors.add(earlier.operation());
        }
        boolean superseded =
            (ordered || access.operation().outlasts(earlier.operation()))
                && access.use().isAsStrictAs(earlier.use());
        // One with delayed effects stays, so that the next conflicting access can finish them.
        if (!superseded || (!conflicts && !earlier.operation().isSettled())) {
          kept.add(earlier);
        }
      }
      kept.add(access);
      if (kept.equals(previous)) {
        entries.remove();
      } else {
        span.setValue(kept);
        previous = kept;
      }
    }
    compactIfLarge();
    return null;
  }

  private void split(long offset) {
    Map.Entry<Long, List<Access>> around = spans.floorEntry(offset);
    if (around != null && around.getKey() != offset) {
      spans.put(offset, around.getValue());
    }
  }

  /** Raw stacks take most of the room of a long history. */
  private void compactIfLarge() {
    if (spans.size() >= nextCompaction) {
      nextCompaction = spans.size() + Math.max(FIRST_COMPACTION, spans.size() / 8);
      spans.values().forEach(span -> span.forEach(access -> access.operation().compact()));
    }
  }
}
