package dev.roadrunner.executor.engine;

/** Carries what a block threw to the scheduler. The message says which block it was. */
public final class BlockFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final long block;

  /** Blames a block. */
  public BlockFailure(long block, String where, Throwable cause) {
    super(where, cause, false, false);
    this.block = block;
  }

  /** The block's number. */
  public long block() {
    return block;
  }
}
