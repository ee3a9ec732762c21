package dev.roadrunner.executor.schedule;

import dev.roadrunner.alf.Task;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The scheduler's side of a job: which blocks are free, dealt and done. The scheduler's lock guards
 * it; volatile fields may also be read without.
 */
abstract sealed class Ledger permits Job {
  /** Where explicit blocks come from; null for a partitioned task. */
  final @Nullable Feed feed;

  private final long tiles;

  @Nullable Ledger previous;
  @Nullable Ledger following;
  volatile boolean listed;

  /** Its prerequisites have succeeded. */
  boolean ready;

  /** One thread has taken on ending it, so it can no longer be stopped. */
  boolean ending;

  /** Why it stops early. Final once the job has ended. */
  @Nullable Failure failure;

  /** The number of lanes that hold a run of it. */
  int running;

  /** Blocks from here on were never dealt. */
  private long cursor;

  private long done;

  /** The ends of runs that lanes gave back, by their starts. */
  private @Nullable TreeMap<Long, Long> returned;

  Ledger(@Nullable Feed feed, long tiles) {
    this.feed = feed;
    this.tiles = tiles;
  }

  /** Runs the lane's blocks on the calling thread, without the lock; returns what went wrong. */
  abstract @Nullable Failure execute(Lane lane);

  /** Whether more blocks may come. */
  final boolean isOpen() {
    return feed != null && !feed.isFinished();
  }

  final boolean hasStarted() {
    return cursor > 0;
  }

  private long total() {
    return feed == null ? tiles : feed.published();
  }

  final boolean isComplete() {
    return !isOpen() && done == total();
  }

  /** Gives the lane a run, if there is one. A complete job gets an empty one, to be ended. */
  final boolean deal(Lane lane, Lane[] lanes) {
    Map.Entry<Long, Long> rest = returned == null ? null : returned.pollFirstEntry();
    long total = total();
    if (rest != null) {
      lane.span.assign(rest.getKey(), rest.getValue());
    } else if (cursor < total) {
      long end = cursor + Math.min(total - cursor, feed == null ? Span.MAX_BLOCKS : feed.maxRun());
      lane.span.assign(cursor, end);
      cursor = end;
    } else if (running == 0 && isComplete()) {
      lane.span.assign(cursor, cursor);
    } else if (!steal(lane, lanes)) {
      return false;
    }
    running++;
    return true;
  }

  private boolean steal(Lane thief, Lane[] lanes) {
    while (running > 0) {
      Lane richest = null;
      long most = 0;
      for (Lane lane : lanes) {
        long spare = lane.runs(this) ? lane.span.stealable() : 0;
        if (spare > most) {
          richest = lane;
          most = spare;
        }
      }
      if (richest == null || richest.span.splitTo(thief.span)) {
        return richest != null;
      }
    }
    return false;
  }

  /** Whether it may have a block for another lane, now that this one has its run. */
  final boolean mayHaveMore(Lane lane) {
    return running > 1
        || lane.span.stealable() > 0
        || cursor < total()
        || (returned != null && !returned.isEmpty());
  }

  /** Books the lane's run, and says whether it gave blocks back. */
  final boolean retire(Lane lane, boolean failed) {
    running--;
    long next = lane.span.next();
    done += Math.max(0, next - lane.span.first() - (failed ? 1 : 0));
    if (next == lane.span.end()) {
      return false;
    }
    returned = returned == null ? new TreeMap<>() : returned;
    returned.put(next, lane.span.end());
    return true;
  }

  final Task.Progress progress(Lane[] lanes) {
    long count = done;
    for (int i = 0; running > 0 && i < lanes.length; i++) {
      if (lanes[i].runs(this)) {
        count += Math.max(0, lanes[i].span.next() - lanes[i].span.first() - 1);
      }
    }
    return new Task.Progress(count, total());
  }

  final long firstUnclaimed(Lane[] lanes) {
    long first = returned == null || returned.isEmpty() ? cursor : returned.firstKey();
    for (Lane lane : lanes) {
      long next = lane.runs(this) ? lane.span.next() : Long.MAX_VALUE;
      first = next < lane.span.end() ? Math.min(first, next) : first;
    }
    return first;
  }
}
