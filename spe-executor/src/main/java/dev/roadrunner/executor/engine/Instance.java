package dev.roadrunner.executor.engine;

/** A task loaded on one lane. Other tasks may use the lane between its runs. */
public interface Instance {
  /**
   * Runs blocks in order for as long as it can claim them. When it returns or throws, it has
   * stopped writing; when it returns, outputs are stored and partial results delivered.
   *
   * @throws BlockFailure if one block is to blame
   */
  void run(Run run);
}
