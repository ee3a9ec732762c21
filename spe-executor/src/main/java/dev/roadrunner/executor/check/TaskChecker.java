package dev.roadrunner.executor.check;

import dev.roadrunner.alf.CheckException;
import dev.roadrunner.alf.Task;
import dev.roadrunner.executor.schedule.Submission;
import dev.roadrunner.executor.schedule.Watch;
import dev.roadrunner.executor.schedule.Watcher;

/** Watches every task of a pool in {@code CHECKED} mode. */
public final class TaskChecker implements Watcher {
  /** One graph serves all pools, as they may share data and prerequisites. */
  private static final TaskGraph GRAPH = new TaskGraph();

  /** Starts checking a pool. */
  public TaskChecker() {}

  @Override
  public Watch watch(Task task, Submission submission) {
    Site site = new Site();
    boolean isQueue = submission.plan().tiling() == null;
    synchronized (GRAPH) {
      TaskNode node = GRAPH.add(task, this, site, isQueue, submission.prerequisites());
      try {
        return new TaskWatch(GRAPH, node, submission);
      } catch (CheckException refusal) {
        GRAPH.forget(node);
        throw refusal;
      }
    }
  }

  @Override
  public void close() {
    synchronized (GRAPH) {
      GRAPH.forgetAll(node -> node.pool.equals(this));
    }
  }
}
