package dev.roadrunner.executor.schedule;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A job's marks that are not yet passed, in order. The scheduler's lock guards them. */
final class SyncPoints {
  private final ArrayDeque<SyncPoint> points = new ArrayDeque<>();
  private final ArrayDeque<SyncPoint> barriers = new ArrayDeque<>();
  private final TreeSet<Long> positions = new TreeSet<>();

  /** The first mark's callback is under way. Callbacks run one at a time. */
  private boolean calling;

  void add(SyncPoint point) {
    points.add(point);
    positions.add(point.position());
    if (point.isBarrier()) {
      barriers.add(point);
    }
  }

  /** Blocks from here on must wait. */
  long fence() {
    return barriers.isEmpty() ? Long.MAX_VALUE : barriers.getFirst().position();
  }

  /** Where a run that starts at this block must end, so that a mark is noticed on time. */
  long runEnd(long first) {
    return Objects.requireNonNullElse(positions.higher(first), Long.MAX_VALUE);
  }

  /** The mark whose callback the caller must now start, given that blocks below this are stored. */
  @Nullable SyncPoint takeDue(long stored) {
    if (calling || points.isEmpty() || points.getFirst().position() > stored) {
      return null;
    }
    calling = true;
    return points.getFirst();
  }

  void pass() {
    calling = false;
    SyncPoint point = points.removeFirst();
    positions.remove(point.position());
    if (point.isBarrier()) {
      barriers.removeFirst();
    }
  }

  boolean isCalling() {
    return calling;
  }

  boolean isEmpty() {
    return points.isEmpty();
  }

  List<SyncPoint> remaining() {
    return List.copyOf(points);
  }
}
