package dev.roadrunner.executor.tiling;

import dev.roadrunner.alf.spi.Axes;

/** Room after a task's own scratch that the runtime needs for fused kernels. It is not buffered. */
public interface WorkArea {
  /** None. */
  WorkArea NONE = _ -> 0;

  /** The room for a tile, a multiple of a cache line. */
  long bytes(Axes tile);

  /** The size of the element that the last stage reads in place of {@code in(0)}; 0 if none. */
  default long lastLinkBytes() {
    return 0;
  }
}
