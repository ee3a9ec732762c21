package dev.roadrunner.executor.observe;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Enabled;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/** The JFR event types. Their names and fields are part of the public interface. */
final class FlightEvents {
  private FlightEvents() {}

  @Category("Roadrunner")
  @StackTrace(false)
  abstract static class OfTask extends Event {
    @Label("Task")
    @Nullable String task;
  }

  abstract static class OfBlocks extends OfTask {
    @Label("Blocks")
    long blocks;

    @Label("Bytes In")
    @DataAmount
    long bytesIn;

    @Label("Bytes Out")
    @DataAmount
    long bytesOut;

    @Label("Computing")
    @Timespan
    long computing;

    @Label("Waiting for Transfers")
    @Timespan
    long waiting;
  }

  @Name("dev.roadrunner.Task")
  @Label("Task")
  @Description("A task from its submission to its end, with sums over all SPEs")
  static final class TaskEvent extends OfBlocks {
    @Label("Outcome")
    @Nullable String outcome;

    @Label("Buffering Depth")
    int depth;

    @Label("Overhead")
    @Timespan
    long overhead;

    @Label("Idle")
    @Timespan
    long idle;
  }

  @Name("dev.roadrunner.Run")
  @Label("Run")
  @Description("Consecutive blocks of a task on one SPE")
  @Enabled(false)
  static final class RunEvent extends OfBlocks {
    @Label("SPE")
    int spe;

    @Label("First Block")
    long firstBlock;
  }

  @Name("dev.roadrunner.Block")
  @Label("Block")
  @Description("One call of a kernel")
  @Enabled(false)
  static final class BlockEvent extends OfTask {
    @Label("SPE")
    int spe;

    @Label("Block")
    long block;

    @Label("Elements")
    long elements;
  }
}
