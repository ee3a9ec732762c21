package dev.roadrunner.alf;

import org.jspecify.annotations.Nullable;

/** A task failed. The cause is what its kernel, or that of a prerequisite, threw. */
public final class TaskFailedException extends AlfException {
  private static final long serialVersionUID = 1;

  private final long block;

  /** Makes an exception for a block, or for -1 if no block of the task is to blame. */
  public TaskFailedException(String message, long block, @Nullable Throwable cause) {
    super(message, cause);
    this.block = block;
  }

  /** The {@link WorkBlock#number() number} of the block that failed, or -1 if none did. */
  public long block() {
    return block;
  }
}
