package dev.roadrunner.executor.schedule;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Adds a prerequisite to an existing job, which is the only way that a cycle could form. */
final class DependencyCycles {
  private DependencyCycles() {}

  /** One lock serves all pools, as a cycle may pass through several. */
  static void link(Job job, Job prerequisite) {
    synchronized (DependencyCycles.class) {
      Map<Job, Job> waitsFor = new HashMap<>();
      Deque<Job> frontier = new ArrayDeque<>(List.of(job));
      while (!frontier.isEmpty()) {
        Job at = frontier.remove();
        if (at.equals(prerequisite)) {
          StringJoiner cycle = new StringJoiner(", which waits for ");
          for (Job step = at; step != null; step = waitsFor.get(step)) {
            cycle.add(step.toString());
          }
          throw new IllegalArgumentException(
              "dependency cycle: " + job + " would wait for " + cycle);
        }
        for (Job dependent : at.dependents()) {
          if (waitsFor.putIfAbsent(dependent, at) == null) {
            frontier.add(dependent);
          }
        }
      }
      job.dependOn(prerequisite);
    }
  }
}
