package dev.roadrunner.dacs;

/**
 * Says where kernels run. This is only an immutable description: a runtime starts what it
 * describes, or refuses it by name.
 */
public sealed interface Accelerators {
  /** SPEs in this JVM, which is the default. */
  static Accelerators local() {
    return new Local();
  }

  /** SPEs in {@code count} child JVMs on this machine. */
  static Accelerators processes(int count) {
    return new Processes(count);
  }

  /** SPEs in this JVM. */
  record Local() implements Accelerators {}

  /**
   * SPEs in child JVMs.
   *
   * @param count how many children, at least one
   */
  record Processes(int count) implements Accelerators {
    /** Refuses a count below one. */
    public Processes {
      if (count < 1) {
        throw new IllegalArgumentException("processes must be at least 1, but is " + count);
      }
    }
  }
}
