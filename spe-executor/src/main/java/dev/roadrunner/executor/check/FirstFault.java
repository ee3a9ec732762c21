package dev.roadrunner.executor.check;

import dev.roadrunner.alf.CheckException;
import dev.roadrunner.alf.WorkBlock;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.executor.engine.BlockFailure;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Fails a task for its lowest block that left output unwritten. SPEs meet faults in any order, so a
 * report is held back until every block before it has run.
 */
final class FirstFault {
  private final TaskNode task;
  private final long blocksInPass;

  /** An error handler hears what a kernel throws, and must not retry or skip a report. */
  private final boolean hasHandler;

  private DonePrefix done = new DonePrefix();
  private volatile long faulty = Long.MAX_VALUE;
  private @Nullable CheckException report;

  FirstFault(TaskNode task, Plan plan) {
    this.blocksInPass = plan.blocks();
    this.hasHandler = plan.extras().recoverable();
    this.task = task;
  }

  /** Whether a lower block is faulty, so that this one need not be checked. */
  boolean precedes(long block) {
    return faulty < block;
  }

  /**
   * Notes a fault, and throws it at once if no earlier block is left.
   *
   * @param since the caller has itself run all blocks from this one on
   */
  synchronized void found(WorkBlock block, long since, Operand output, BitSet unwritten) {
    if (precedes(block.number())) {
      return;
    }
    int first = unwritten.nextSetBit(0);
    int last = unwritten.nextClearBit(first) - 1;
    faulty = block.number();
    report =
        new CheckException(
            """
            unwritten output: block %d of %s, on SPE %d, left bytes %d to %d of its %s unwritten \
            (elements %d to %d of the buffer; %d of its %d bytes in all), or made them from \
            uninitialised out or scratch. Write all of an out buffer, or declare it inOut."""
                .formatted(
                    faulty,
                    task.describe(faulty),
                    block.spe(),
                    first,
                    last,
                    output.label(),
                    first / output.elementBytes(),
                    last / output.elementBytes(),
                    unwritten.cardinality(),
                    block.out(output.index()).byteSize()));
    if (since <= done.end() && !hasHandler) {
      throw report;
    }
  }

  /** Throws a report that was waiting for this run. */
  synchronized void runEnded(long firstBlock, long blocks) {
    done.addRun(firstBlock, blocks);
    if (report != null && done.end() >= faulty) {
      throw new BlockFailure(faulty, "block " + faulty, report);
    }
    // Each pass of a repeated stencil numbers its blocks afresh.
    if (blocksInPass > 0 && done.end() == blocksInPass) {
      done = new DonePrefix();
    }
  }
}
