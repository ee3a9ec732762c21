package dev.roadrunner.executor.tiling;

import dev.roadrunner.alf.Edge;
import org.jspecify.annotations.Nullable;

/**
 * An axis, continued beyond its grid by an edge rule, falls into spans that each map to the grid in
 * one piece. A null rule is a constant edge.
 */
public final class EdgeSpans {
  private EdgeSpans() {}

  /** Whether a coordinate is outside the grid. */
  public static boolean beyond(long at, long extent) {
    return at < 0 || at >= extent;
  }

  /** Where the span that holds a coordinate ends. */
  public static long spanEnd(Edge.@Nullable Rule rule, long at, long extent) {
    if (rule == Edge.Rule.PERIODIC) {
      return at - Math.floorMod(at, extent) + extent;
    }
    if (rule == Edge.Rule.SURROUNDING || at >= extent) {
      return Long.MAX_VALUE;
    }
    return at < 0 ? 0 : extent;
  }

  /** The coordinate that a cell takes its value from. */
  public static long source(Edge.@Nullable Rule rule, long at, long extent) {
    if (rule == Edge.Rule.PERIODIC) {
      return Math.floorMod(at, extent);
    }
    return rule == Edge.Rule.CLAMP ? Math.clamp(at, 0, extent - 1) : at;
  }
}
