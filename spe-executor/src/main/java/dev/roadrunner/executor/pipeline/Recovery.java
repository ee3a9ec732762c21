package dev.roadrunner.executor.pipeline;

import dev.roadrunner.alf.ErrorHandler;
import dev.roadrunner.alf.WorkBlock;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.executor.engine.Run;
import java.util.List;

/** Calls a kernel so that a failed call leaves no trace, and does what the error handler says. */
final class Recovery {
  private final Plan plan;
  private final List<Saved> state;

  Recovery(Plan plan) {
    this.plan = plan;
    state = Saved.stateOf(plan);
    if (plan.extras().lists() != null) {
      state.add(new Saved(WorkBlock::scratch));
    }
  }

  /** Returns false if the block is skipped. */
  boolean call(KernelView block, Run run) throws Exception {
    for (int i = 0; i < state.size(); i++) {
      state.get(i).save(block);
    }
    for (int attempt = 1; ; attempt++) {
      try {
        plan.kernel().compute(block);
        return true;
      } catch (InterruptedException interrupt) {
        throw interrupt;
      } catch (Exception cause) {
        state.forEach(saved -> saved.restore(block));
        ErrorHandler.Policy policy;
        try {
          policy = run.recover(block.blame(cause), attempt);
        } catch (RuntimeException handlerFailure) {
          handlerFailure.addSuppressed(cause);
          throw handlerFailure;
        }
        if (policy == ErrorHandler.Policy.ABORT) {
          throw cause;
        }
        if (policy == ErrorHandler.Policy.SKIP) {
          clearOutputs(block);
          return false;
        }
      }
    }
  }

  private void clearOutputs(KernelView block) {
    for (int i = 0; i < plan.operands().size(); i++) {
      if (!plan.operands().get(i).reads()) {
        block.segment(i).fill((byte) 0);
      }
    }
  }
}
