package dev.roadrunner.executor.check;

import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.WorkBlock;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.executor.pipeline.Saved;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * Calls a kernel on one lane with poisoned outputs and scratch, and finds what it left unwritten.
 *
 * <p>A kernel may have written the poison's very bits. So if poison survives, all else that the
 * kernel may change is restored, and it runs again on another poison. Only bytes that follow the
 * poison every time are unwritten, and the last run's results stand.
 */
final class PoisoningKernel {
  /** Scratch that is larger than this, and than a block's buffers, is poisoned less often. */
  private static final long CHEAP_SCRATCH_BYTES = 4096;

  /** A ragged row is seen in place however long it is, but beyond this it is not copied. */
  private static final long MAX_BYTES = 1 << 24;

  private record Output(Operand operand, Poison poison, Saved firstRun) {}

  private final SpeKernel kernel;
  private final FirstFault faults;
  private final List<Output> outputs = new ArrayList<>();
  private final List<Saved> state;
  private final Poison scratchPoison;
  private final long scratchInterval;
  private final int rounds;
  private final boolean isRagged;

  /** This lane has run all blocks from {@code since} up to {@code next}. */
  private long since;

  private long next;

  PoisoningKernel(SpeKernel kernel, Plan plan, FirstFault faults) {
    this.kernel = kernel;
    this.faults = faults;
    long blockBytes = CHEAP_SCRATCH_BYTES;
    int most = 0;
    for (Operand operand : plan.operands()) {
      blockBytes += operand.bufferBytes();
      if (operand.role() == Operand.Role.OUT && operand.over() < 0) {
        Poison poison = new Poison(operand.elementBytes(), operand.alignment(), operand.padding());
        outputs.add(new Output(operand, poison, new Saved(block -> block.out(operand.index()))));
        most = Math.max(most, poison.rounds());
      }
    }
    state = Saved.stateOf(plan);
    rounds = most;
    isRagged = plan.extras().cuts() != null;
    long scratchBytes = plan.residents().scratchBytes();
    scratchInterval = Math.ceilDiv(scratchBytes, 2 * blockBytes);
    // Poison that a kernel copies from scratch to its first output is then found there.
    scratchPoison =
        outputs.isEmpty() || scratchBytes == 0
            ? Poison.PLAIN
            : outputs.getFirst().poison().unpadded();
  }

  /**
   * Whether a task has anything to poison. Where the SPE builds the lists, a kernel may write part
   * of an output, and scratch carries values from one call to the next.
   */
  static boolean suits(Plan plan) {
    if (plan.extras().lists() != null) {
      return false;
    }
    for (Operand operand : plan.operands()) {
      if (operand.role() == Operand.Role.OUT) {
        return true;
      }
    }
    return plan.residents().scratchBytes() > 0;
  }

  void compute(WorkBlock block) throws Exception {
    since = block.number() == next ? since : block.number();
    next = block.number() + 1;
    if (outputs.isEmpty() || faults.precedes(block.number()) || isHuge(block)) {
      poisonScratch(block, 0);
      kernel.compute(block);
      return;
    }
    for (int i = 0; i < state.size(); i++) {
      state.get(i).save(block);
    }
    run(block, 0);
    for (int i = 0; i < outputs.size(); i++) {
      Output output = outputs.get(i);
      if (output.poison().survivesIn(block.out(output.operand().index()), 0)) {
        confirm(block);
        return;
      }
    }
  }

  private boolean isHuge(WorkBlock block) {
    return isRagged
        && Stream.concat(state.stream(), outputs.stream().map(Output::firstRun))
            .anyMatch(buffer -> buffer.live(block).byteSize() > MAX_BYTES);
  }

  private void run(WorkBlock block, int round) throws Exception {
    poisonScratch(block, round);
    for (int i = 0; i < outputs.size(); i++) {
      Output output = outputs.get(i);
      output.poison().fill(block.out(output.operand().index()), round);
    }
    kernel.compute(block);
  }

  private void poisonScratch(WorkBlock block, int round) {
    if (scratchInterval > 0 && block.number() % scratchInterval == 0) {
      scratchPoison.fill(block.scratch(), round);
    }
  }

  private void confirm(WorkBlock block) throws Exception {
    outputs.forEach(output -> output.firstRun().save(block));
    if (!runAgain(block, 1)
        || outputs.stream().allMatch(output -> output.firstRun().isUnchanged(block))) {
      return;
    }
    List<BitSet> suspects = new ArrayList<>();
    for (Output output : outputs) {
      suspects.add(output.poison().survivors(output.firstRun().saved(block), 0));
    }
    for (int round = 1; ; round++) {
      int first = -1;
      for (int i = outputs.size() - 1; i >= 0; i--) {
        Output output = outputs.get(i);
        output.poison().keepSurvivors(block.out(output.operand().index()), round, suspects.get(i));
        first = suspects.get(i).isEmpty() ? first : i;
      }
      if (first >= 0 && round + 1 == rounds) {
        faults.found(block, since, outputs.get(first).operand(), suspects.get(first));
        return;
      }
      if (first < 0 || !runAgain(block, round + 1)) {
        return;
      }
    }
  }

  /** Returns false if the task is stopping, as its kernel may then return early. */
  private boolean runAgain(WorkBlock block, int round) throws Exception {
    if (!block.isCancelled()) {
      state.forEach(saved -> saved.restore(block));
      run(block, round);
    }
    return !block.isCancelled();
  }
}
