package dev.roadrunner.executor.schedule;

import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * Deals a queue one bundle to a run, which is neither split nor cut short. A fixed instance is not
 * tied to a lane: its context is saved after each run, so any lane can take it up. The scheduler's
 * lock guards this.
 */
final class Bundles {
  private final Distribution rule;
  private final boolean[] busy;

  /** The first block of the next bundle: for each instance if cyclic, else for all. */
  private final long[] next;

  Bundles(Distribution rule) {
    this.rule = rule;
    busy = new boolean[rule.instances()];
    next = new long[rule.cyclic() ? rule.instances() : 1];
    Arrays.setAll(next, instance -> (long) instance * rule.bundle());
  }

  /**
   * Gives the lane the earliest bundle that has an instance free for it.
   *
   * @param limit blocks from here on may not start
   * @param last whether the blocks end there, so that a short bundle will not grow
   */
  boolean deal(Lane lane, long limit, boolean last) {
    int instance = busy.length == 0 ? lane.id : -1;
    for (int i = 0; i < busy.length; i++) {
      if (!busy[i] && (instance < 0 || next[slot(i)] < next[slot(instance)])) {
        instance = i;
      }
    }
    long first = instance < 0 ? limit : next[slot(instance)];
    if (limit - first < (last ? 1 : rule.bundle())) {
      return false;
    }
    lane.assign(first, Math.min(first + rule.bundle(), limit), instance);
    next[slot(instance)] += (long) rule.bundle() * next.length;
    if (busy.length > 0) {
      busy[instance] = true;
    }
    return true;
  }

  private int slot(int instance) {
    return rule.cyclic() ? instance : 0;
  }

  void retire(Lane lane) {
    if (busy.length > 0 && lane.span.end() > lane.span.first()) {
      busy[lane.instance()] = false;
    }
  }

  /** The lowest block that was never dealt. */
  long firstUndealt() {
    return LongStream.of(next).min().orElseThrow();
  }
}
