package dev.roadrunner.alf;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * What a task did, as an immutable snapshot. Times are wall-clock, so they include any time for
 * which an SPE's thread was kept off its core. {@link #toString} gives a table.
 *
 * @param elapsed from when the task's prerequisites had succeeded to its end, or else to now
 * @param spes an entry for each SPE of the pool, by number; its four times add up to {@code
 *     elapsed}
 */
public record Statistics(Duration elapsed, List<Usage> spes) {
  /**
   * What one SPE, or several together, did for a task.
   *
   * @param blocks the calls of the kernel that returned
   * @param bytesIn moved into the local store; a view in {@link Mode#FAST} moves nothing
   * @param bytesOut moved to main memory
   * @param computing in the kernel
   * @param waiting for transfers to complete
   * @param overhead between the two: preparing blocks, merging partial results, checking, tracing
   * @param idle not working on this task, though perhaps on another
   */
  public record Usage(
      long blocks,
      long bytesIn,
      long bytesOut,
      Duration computing,
      Duration waiting,
      Duration overhead,
      Duration idle) {
    /** Nothing, in no time. */
    public static final Usage NONE =
        new Usage(0, 0, 0, Duration.ZERO, Duration.ZERO, Duration.ZERO, Duration.ZERO);

    /** The sum of the two. */
    public Usage plus(Usage other) {
      return new Usage(
          blocks + other.blocks,
          bytesIn + other.bytesIn,
          bytesOut + other.bytesOut,
          computing.plus(other.computing),
          waiting.plus(other.waiting),
          overhead.plus(other.overhead),
          idle.plus(other.idle));
    }
  }

  /** Copies the list. */
  public Statistics {
    spes = List.copyOf(spes);
  }

  /** The sum over all SPEs. */
  public Usage total() {
    return spes.stream().reduce(Usage.NONE, Usage::plus);
  }

  @Override
  public String toString() {
    StringBuilder table = new StringBuilder();
    table.append(
        "SPE     blocks      bytes in     bytes out  computing    waiting   overhead       idle");
    for (int spe = 0; spe < spes.size(); spe++) {
      table.append(row(Integer.toString(spe), spes.get(spe)));
    }
    table.append(row("all", total()));
    return table + "\nTimes are in ms, of " + millis(elapsed) + " elapsed.";
  }

  private static String row(String label, Usage usage) {
    return "\n%-4s %9s %13s %13s %10s %10s %10s %10s"
        .formatted(
            label,
            usage.blocks,
            usage.bytesIn,
            usage.bytesOut,
            millis(usage.computing),
            millis(usage.waiting),
            millis(usage.overhead),
            millis(usage.idle));
  }

  private static String millis(Duration time) {
    return String.format(Locale.ROOT, "%.3f", time.toNanos() / 1e6);
  }
}
