package dev.roadrunner.executor.schedule;

import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Statistics;
import dev.roadrunner.alf.Task;
import dev.roadrunner.executor.engine.Descriptor;
import dev.roadrunner.executor.mfc.Mfc;
import org.jspecify.annotations.Nullable;

/** Follows one task. Calls that name a lane come from that lane's carrier, one at a time. */
public interface Watch {
  /** A queue gains a prerequisite. */
  default void prerequisiteAdded(Task prerequisite) {}

  /** A feeder is about to enqueue a block, under the queue's lock. To throw is to refuse it. */
  default void enqueuing(long block, Descriptor descriptor) {}

  /** A feeder put a barrier behind the blocks so far, under the queue's lock. */
  default void barrier() {}

  /** Its prerequisites have succeeded. */
  default void ready() {}

  /** The kernel that a lane is to call in place of this one. It must pass its block on as it is. */
  default SpeKernel kernel(int lane, SpeKernel kernel) {
    return kernel;
  }

  /** The MFC that a lane is to use for this task in place of its own. */
  default Mfc mfc(int lane, Mfc mfc) {
    return mfc;
  }

  /** A lane starts a run. */
  default void runStarted(int lane) {}

  /** A lane has stored the last block of a run, or failed. */
  default void runEnded(int lane, long firstBlock, long blocks) {}

  /** The task has stopped writing, and waiters are about to hear of it. This must not throw. */
  default void ended(Task.State state) {}

  /** The application has learnt that the task has ended, perhaps not for the first time. */
  default void seenEnded() {}

  /** What this watch measured, if that is its job. */
  default @Nullable Statistics statistics() {
    return null;
  }
}
