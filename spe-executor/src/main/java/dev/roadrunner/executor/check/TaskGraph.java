package dev.roadrunner.executor.check;

import dev.roadrunner.alf.Task;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that the application does not yet know to have ended, and whether a new claim races
 * with theirs. When a task really ends plays no part, so the answer is the same on every run.
 * Callers hold this object's lock, which also guards nodes, claims and memories.
 */
final class TaskGraph {
  /** Beyond this many, the oldest task is forgotten, which can hide a race but not invent one. */
  static final int MAX_TASKS = 8192;

  /** Every task of a checked pool; a forgotten one has no node. */
  private final Map<Task, @Nullable TaskNode> nodes = new WeakHashMap<>();

  private final SequencedSet<TaskNode> remembered = new LinkedHashSet<>();

  /** For each open queue, the races that a prerequisite it has yet to gain might rule out. */
  private final Map<TaskNode, Map<List<TaskNode>, Race>> doubts = new HashMap<>();

  private long admitted;

  TaskNode add(Task task, TaskChecker pool, Site site, boolean isQueue, List<Task> prerequisites) {
    List<TaskNode> known = new ArrayList<>(prerequisites.size());
    boolean hidden = false;
    for (Task prerequisite : prerequisites) {
      TaskNode node = nodes.get(prerequisite);
      if (node != null) {
        known.add(node);
      } else {
        hidden |= !nodes.containsKey(prerequisite);
      }
    }
    TaskNode node = new TaskNode(task, pool, ++admitted, site, isQueue, known, hidden);
    nodes.put(task, node);
    remembered.add(node);
    if (remembered.size() > MAX_TASKS) {
      forgetWithAncestors(remembered.getFirst());
    }
    return node;
  }

  void addPrerequisite(TaskNode queue, Task prerequisite) {
    TaskNode node = nodes.get(prerequisite);
    if (node == null) {
      queue.hiddenBefore = nodes.containsKey(prerequisite) ? queue.hiddenBefore : admitted + 1;
    } else if (remembered.contains(queue)) {
      queue.addPrerequisite(node);
    } else {
      forgetWithAncestors(node);
    }
  }

  /**
   * Throws if a claim races with a recorded one.
   *
   * @param rivals is left holding the claims that it overlaps
   */
  void requireOrdered(Claim claim, List<Claim> rivals) {
    rivals.clear();
    claim.use.memory().collectRivals(claim, rivals);
    TaskNode task = claim.use.task();
    for (int i = 0; i < rivals.size(); i++) {
      TaskNode other = rivals.get(i).use.task();
      if (task.equals(other) || !areOrdered(task, other)) {
        Race race = new Race(claim, rivals.get(i));
        if (task.equals(other) || !postpone(race)) {
          task.noteRefusal(claim.firstBlock);
          throw race.report();
        }
      }
    }
  }

  /** Both ways count, as a queue goes on claiming after tasks that wait for it were submitted. */
  private static boolean areOrdered(TaskNode task, TaskNode other) {
    return task.isRetired
        || other.isRetired
        || task.isKnownToPrecede(other)
        || other.precedes(task)
        || task.precedes(other);
  }

  private boolean postpone(Race race) {
    List<TaskNode> tasks = List.of(race.newer().use.task(), race.older().use.task());
    for (TaskNode task : tasks) {
      TaskNode queue = task.openQueueAhead();
      if (queue != null) {
        doubts.computeIfAbsent(queue, _ -> new LinkedHashMap<>()).putIfAbsent(tasks, race);
        return true;
      }
    }
    return false;
  }

  /** A queue can gain no more prerequisites. Races that remain fail the tasks that wait for it. */
  void seal(TaskNode queue) {
    queue.isOpen = false;
    Map<List<TaskNode>, Race> races = doubts.remove(queue);
    if (races == null) {
      return;
    }
    races.forEach(
        (tasks, race) -> {
          if (!areOrdered(tasks.getFirst(), tasks.getLast()) && !postpone(race)) {
            TaskNode held = queue.precedes(tasks.getFirst()) ? tasks.getFirst() : tasks.getLast();
            if (held.verdict == null) {
              held.verdict = race.report();
            }
          }
        });
  }

  /** Checks and records what a task claims as a whole. */
  void claim(TaskNode task, List<Claim> claims) {
    List<Claim> rivals = new ArrayList<>();
    List<Claim> overwritten = new ArrayList<>();
    for (Claim claim : claims) {
      requireOrdered(claim, rivals);
      for (Claim rival : rivals) {
        if (claim.use.writes() && rival.use.task().isKnownToPrecede(task)) {
          overwritten.add(rival);
        }
      }
    }
    // Whatever would race with an earlier task for these bytes now races with this one too.
    for (Claim rival : overwritten) {
      for (Claim claim : claims) {
        if (claim.use.writes()) {
          claim.use.memory().supersede(rival, claim);
        }
      }
    }
    for (Claim claim : claims) {
      if (claim.use.memory().add(claim)) {
        task.claims.add(claim);
      }
    }
  }

  /** The application knows that a task has ended, and so that those it waited for have. */
  void retire(TaskNode seen) {
    Deque<TaskNode> ended = new ArrayDeque<>(List.of(seen));
    while (!ended.isEmpty()) {
      TaskNode node = ended.pop();
      if (node.isRetired) {
        continue;
      }
      node.isRetired = true;
      node.dropClaims();
      boolean succeeded = node.outcome == Task.State.SUCCEEDED;
      // A task that was cancelled or timed out may not have waited for its prerequisites.
      if (succeeded || node.prerequisites().stream().allMatch(other -> other.outcome != null)) {
        ended.addAll(node.prerequisites());
      }
      if (node.hiddenBefore > 0) {
        forgetAll(other -> other.serial < node.hiddenBefore);
      }
      // A failed task stays in the graph, as a path to a prerequisite that may be running.
      if (succeeded) {
        forget(node);
      }
    }
  }

  void forgetAll(Predicate<TaskNode> which) {
    remembered.stream().filter(which).toList().forEach(this::forgetWithAncestors);
  }

  /** With its ancestors gone too, no path between remembered tasks is lost. */
  private void forgetWithAncestors(TaskNode last) {
    Deque<TaskNode> left = new ArrayDeque<>(List.of(last));
    while (!left.isEmpty()) {
      TaskNode node = left.pop();
      left.addAll(node.prerequisites());
      forget(node);
    }
  }

  /** Leaves its prerequisites as they are. A queue that goes on starts its claims afresh. */
  void forget(TaskNode node) {
    if (remembered.remove(node)) {
      nodes.put(node.task, null);
      doubts.remove(node);
      node.isRetired = true;
      node.dropClaims();
      node.unlink();
    }
  }
}
