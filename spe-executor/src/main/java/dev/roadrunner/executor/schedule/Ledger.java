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

  /** The blocks of a pass, each of which waits for the one before; 0 if there is only one. */
  private final long passLength;

  /** Null if any lane may have any block. */
  private final @Nullable Bundles bundles;

  /** Null until there is one. */
  @Nullable SyncPoints marks;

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

  Ledger(@Nullable Feed feed, long blocks, long passes) {
    this.feed = feed;
    this.tiles = blocks * passes;
    this.passLength = passes > 1 ? blocks : 0;
    this.bundles =
        feed == null || feed.distribution.isFree() ? null : new Bundles(feed.distribution);
  }

  /** Runs the lane's blocks on the calling thread, without the lock; returns what went wrong. */
  abstract @Nullable Failure execute(Lane lane);

  /** Whether more blocks may come. */
  final boolean isOpen() {
    return feed != null && !feed.isFinished();
  }

  final boolean hasStarted() {
    return running > 0 || done > 0;
  }

  private long total() {
    return feed == null ? tiles : feed.published();
  }

  /** Blocks from here on may not start yet. */
  private long limit() {
    long limit = marks == null ? total() : Math.min(total(), marks.fence());
    return passLength == 0 ? limit : Math.min(limit, (done / passLength + 1) * passLength);
  }

  final boolean isComplete() {
    return !isOpen() && done == total() && (marks == null || marks.isEmpty());
  }

  /** Whether a lane or a callback is still at work for it. */
  final boolean isActive() {
    return running > 0 || (marks != null && marks.isCalling());
  }

  final boolean isBundled() {
    return bundles != null;
  }

  /** Gives the lane a run, if there is one. A complete job gets an empty one, to be ended. */
  final boolean deal(Lane lane, Lane[] lanes) {
    if (running == 0 && isComplete()) {
      lane.assign(done, done, lane.id);
    } else if (bundles != null) {
      // Read first: once the queue is seen finished, its count is final.
      boolean finished = !isOpen();
      if (!bundles.deal(lane, limit(), finished)) {
        return false;
      }
    } else if (!dealFree(lane) && !steal(lane, lanes)) {
      return false;
    }
    running++;
    return true;
  }

  private boolean dealFree(Lane lane) {
    Map.Entry<Long, Long> rest = returned == null ? null : returned.pollFirstEntry();
    if (rest != null) {
      lane.assign(rest.getKey(), rest.getValue(), lane.id);
      return true;
    }
    long limit = marks == null ? limit() : Math.min(limit(), marks.runEnd(cursor));
    if (cursor >= limit) {
      return false;
    }
    long end = cursor + Math.min(limit - cursor, feed == null ? Span.MAX_BLOCKS : feed.maxRun());
    lane.assign(cursor, end, lane.id);
    cursor = end;
    return true;
  }

  private boolean steal(Lane thief, Lane[] lanes) {
    thief.assign(0, 0, thief.id);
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
        || bundles != null
        || lane.span.stealable() > 0
        || cursor < limit()
        || (returned != null && !returned.isEmpty());
  }

  /** Books the lane's run, and says whether that may have freed blocks for others. */
  final boolean retire(Lane lane, boolean failed) {
    running--;
    long next = lane.span.next();
    done += Math.max(0, next - lane.span.first() - (failed ? 1 : 0));
    if (bundles != null) {
      bundles.retire(lane);
      return true;
    }
    if (next == lane.span.end()) {
      return passLength > 0;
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

  /** The mark whose callback must start now, if any. */
  final @Nullable SyncPoint takeDueMark(Lane[] lanes) {
    if (marks == null || !ready || failure != null) {
      return null;
    }
    long stored = firstUnclaimed(lanes);
    for (Lane lane : lanes) {
      stored = lane.runs(this) ? Math.min(stored, lane.span.first()) : stored;
    }
    return marks.takeDue(stored);
  }

  final long firstUnclaimed(Lane[] lanes) {
    long first = returned == null || returned.isEmpty() ? cursor : returned.firstKey();
    if (bundles != null) {
      first = Math.min(bundles.firstUndealt(), total());
    }
    for (Lane lane : lanes) {
      long next = lane.runs(this) ? lane.span.next() : Long.MAX_VALUE;
      first = next < lane.span.end() ? Math.min(first, next) : first;
    }
    return first;
  }
}
