package dev.roadrunner.executor.program;

import dev.roadrunner.executor.program.check.Marks;

/** Keeps the parts of a program from using each other's tags. */
final class TagManager {
  private int reserved;

  int reserve(int count) {
    for (int first = 0; first == 0 || first + count <= Marks.TAGS; first++) {
      if ((reserved & run(first, count)) == 0) {
        reserved |= run(first, count);
        return first;
      }
    }
    throw new IllegalStateException(
        "no run of %d tags is free; those of mask 0x%x are reserved".formatted(count, reserved));
  }

  void release(int first, int count) {
    int run = run(first, count);
    if ((reserved & run) != run) {
      throw new IllegalArgumentException(
          "the tags of mask 0x%x are not reserved".formatted(run & ~reserved));
    }
    reserved &= ~run;
  }

  private static int run(int first, int count) {
    if (first < 0 || count < 1 || count > Marks.TAGS - first) {
      throw new IllegalArgumentException(
          "tags are 0 to 31, so there is no run of %d from %d".formatted(count, first));
    }
    return (int) ((1L << count) - 1) << first;
  }
}
