package dev.roadrunner.executor.observe;

import dev.roadrunner.alf.Statistics;
import dev.roadrunner.alf.Task;
import java.util.function.Supplier;

/** Keeps a task's history somewhere. Times are from {@link System#nanoTime}. No call may throw. */
interface Recorder {
  /** The task's history on one SPE. Only the thread that carries the SPE calls it. */
  interface OnSpe {
    default void runStarted() {}

    default void blockStarted() {}

    void blockEnded(long start, long end, long number, long elements);

    void transferred(long start, long end, int tags, long bytesIn, long bytesOut);

    void runEnded(long start, long end, long firstBlock, long blocks);
  }

  OnSpe onSpe(int spe);

  default void dependsOn(Task prerequisite) {}

  default void barrier(long blocksBefore) {}

  default void ready(long time) {}

  /** Nothing follows this. */
  void ended(long time, Task.State state, Supplier<Statistics> statistics);
}
