package dev.roadrunner.executor.check;

import dev.roadrunner.alf.CheckException;
import dev.roadrunner.alf.Task;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A task in the graph of prerequisites. The lock of the {@link TaskGraph} guards what is not
 * volatile.
 *
 * <p>The graph is cut into <i>chains</i>: a task joins that of a prerequisite which nothing has
 * joined yet. Within a chain, serial numbers give the order. A search for a path jumps along chains
 * to the <i>junctions</i>, where other prerequisites come in, and its result is remembered.
 */
final class TaskNode {
  /** Capturing a stack costs as much as many small blocks, so past these few blocks it is rare. */
  private static final int LOCATED_BLOCKS = 8;

  private static final class Chain {
    final long id;
    @Nullable TaskNode last;

    Chain(long id) {
      this.id = id;
    }
  }

  final Task task;
  final TaskChecker pool;
  final long serial;
  final List<Claim> claims = new ArrayList<>();

  /** A queue with no block yet, which may still gain prerequisites. */
  boolean isOpen;

  /** A queue whose blocks are checked by a {@link SpeListCheck}, after they have run. */
  boolean listsOnSpe;

  /** The tasks below this serial number may precede it, through a pool that is not checked. */
  long hiddenBefore;

  /** Nothing can race with it any more, as far as the checker will know. */
  volatile boolean isRetired;

  volatile Task.@Nullable State outcome;

  /** A race that was confirmed only after this task was submitted. */
  volatile @Nullable CheckException verdict;

  private final Site site;
  private final @Nullable ConcurrentNavigableMap<Long, Site> blockSites;
  private final Chain chain;
  private TaskNode junction = this;
  private List<TaskNode> prerequisites;

  /** For some other chains, the serial number from which their tasks follow this one. */
  private @Nullable Map<Long, Long> followers;

  TaskNode(
      Task task,
      TaskChecker pool,
      long serial,
      Site site,
      boolean isQueue,
      List<TaskNode> prerequisites,
      boolean hasHiddenPrerequisites) {
    this.task = task;
    this.pool = pool;
    this.serial = serial;
    this.site = site;
    this.isOpen = isQueue;
    this.blockSites = isQueue ? new ConcurrentSkipListMap<>() : null;
    this.prerequisites = prerequisites;
    this.hiddenBefore = hasHiddenPrerequisites ? serial : 0;
    TaskNode parent = null;
    for (TaskNode prerequisite : prerequisites) {
      boolean free = prerequisite.equals(prerequisite.chain.last);
      parent = free && (parent == null || prerequisite.isNewerThan(parent)) ? prerequisite : parent;
    }
    chain = parent == null ? new Chain(serial) : parent.chain;
    if (parent != null && prerequisites.size() == 1 && !isQueue && !hasHiddenPrerequisites) {
      junction = parent.junction;
    }
    prerequisites.forEach(prerequisite -> prerequisite.noteFollower(this));
    chain.last = this;
  }

  long chain() {
    return chain.id;
  }

  boolean isNewerThan(TaskNode other) {
    return serial > other.serial;
  }

  List<TaskNode> prerequisites() {
    return prerequisites;
  }

  void addPrerequisite(TaskNode prerequisite) {
    prerequisites.add(prerequisite);
    prerequisite.noteFollower(this);
  }

  private void noteFollower(TaskNode follower) {
    if (follower.chain() != chain()) {
      followers = followers == null ? new HashMap<>() : followers;
      followers.merge(follower.chain(), follower.serial, Math::min);
    }
  }

  /** Whether this is a transitive prerequisite of the other task. */
  boolean precedes(TaskNode other) {
    if (isKnownToPrecede(other)) {
      return true;
    }
    boolean found = other.search(this::isKnownToPrecede) != null;
    if (found) {
      noteFollower(other);
      // The path leads through an only prerequisite, which many more tasks may share.
      if (other.prerequisites.size() == 1) {
        noteFollower(other.prerequisites.getFirst());
      }
    }
    return found;
  }

  /** As {@link #precedes}, but says no where that would take a search. */
  boolean isKnownToPrecede(TaskNode other) {
    return isLinkedTo(other)
        || (other.prerequisites.size() == 1 && isLinkedTo(other.prerequisites.getFirst()));
  }

  private boolean isLinkedTo(TaskNode other) {
    if (other.chain() == chain()) {
      return serial <= other.serial;
    }
    return serial < other.junction.hiddenBefore
        || isFollowedBy(other)
        || (chain.last != null && chain.last.isFollowedBy(other));
  }

  private boolean isFollowedBy(TaskNode other) {
    return followers != null
        && followers.getOrDefault(other.chain(), Long.MAX_VALUE) <= other.serial;
  }

  /** A queue that this task waits for and that may still gain prerequisites, if there is one. */
  @Nullable TaskNode openQueueAhead() {
    TaskNode found = search(node -> node.junction.isOpen && node.junction.outcome == null);
    return found == null ? null : found.junction;
  }

  /** Tries this task, and then the prerequisites of the junctions before it, nearest first. */
  private @Nullable TaskNode search(Predicate<TaskNode> wanted) {
    if (wanted.test(this)) {
      return this;
    }
    Set<TaskNode> seen = new HashSet<>();
    Deque<TaskNode> frontier = new ArrayDeque<>(List.of(junction));
    while (!frontier.isEmpty()) {
      for (TaskNode prerequisite : frontier.remove().prerequisites) {
        if (wanted.test(prerequisite)) {
          return prerequisite;
        }
        if (seen.add(prerequisite.junction)) {
          frontier.add(prerequisite.junction);
        }
      }
    }
    return null;
  }

  void dropClaims() {
    for (Claim claim : claims) {
      claim.use.memory().remove(claim);
    }
    claims.clear();
  }

  void dropBlockClaims() {
    while (!claims.isEmpty() && claims.getLast().firstBlock != Claim.WHOLE_TASK) {
      Claim claim = claims.removeLast();
      claim.use.memory().remove(claim);
    }
  }

  /** Lets go of the rest of the graph. */
  void unlink() {
    prerequisites = List.of();
    followers = null;
    junction = this;
    if (equals(chain.last)) {
      chain.last = null;
    }
  }

  /** Notes the caller's line for the first blocks, and then for each power of two. */
  void sampleSite(long block) {
    if (block < LOCATED_BLOCKS || Long.bitCount(block) == 1) {
      noteSite(block);
    }
  }

  /** Notes the caller's line, unless the caller is an SPE. */
  void noteRefusal(long block) {
    if (!listsOnSpe) {
      noteSite(block);
    }
  }

  private void noteSite(long block) {
    if (blockSites != null) {
      blockSites.put(block, new Site());
    }
  }

  /** The task's name, and the lines that it and, for a queue, one of its blocks came from. */
  String describe(long block) {
    if (blockSites == null) {
      return "%s (submitted at %s)".formatted(task, site);
    }
    Map.Entry<Long, Site> known = blockSites.floorEntry(block);
    if (known == null) {
      return "%s (opened at %s)".formatted(task, site);
    }
    String which = known.getKey() == block ? "" : "block " + known.getKey() + " was ";
    return "%s (opened at %s, %senqueued at %s)".formatted(task, site, which, known.getValue());
  }
}
