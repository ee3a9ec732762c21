package dev.roadrunner.executor.pipeline;

import dev.roadrunner.alf.ErrorHandler;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.executor.engine.Run;
import dev.roadrunner.executor.store.HeapBytes;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Calls a kernel so that a failed call leaves no trace, and does what the error handler says. */
final class Recovery {
  private final Plan plan;
  private final List<MemorySegment> live = new ArrayList<>();
  private MemorySegment saved = HeapBytes.allocate(0);

  Recovery(Plan plan) {
    this.plan = plan;
  }

  /** Returns false if the block is skipped. */
  boolean call(KernelView block, Run run) throws Exception {
    save(block);
    for (int attempt = 1; ; attempt++) {
      try {
        plan.kernel().compute(block);
        return true;
      } catch (InterruptedException interrupt) {
        throw interrupt;
      } catch (Exception cause) {
        restore();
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

  private void save(KernelView block) {
    live.clear();
    for (int i = 0; i < plan.operands().size(); i++) {
      Operand operand = plan.operands().get(i);
      if (operand.role() == Operand.Role.IN_OUT || operand.over() >= 0) {
        live.add(block.segment(i));
      }
    }
    plan.residents().reductions().forEach(reduction -> live.add(block.partial(reduction)));
    if (plan.residents().context() != null) {
      live.add(block.context());
    }
    if (plan.extras().lists() != null) {
      live.add(block.scratch());
    }
    long bytes = 0;
    for (MemorySegment segment : live) {
      bytes += segment.byteSize();
    }
    saved = bytes > saved.byteSize() ? HeapBytes.allocate(bytes) : saved;
    long at = 0;
    for (MemorySegment segment : live) {
      MemorySegment.copy(segment, 0, saved, at, segment.byteSize());
      at += segment.byteSize();
    }
  }

  private void restore() {
    long at = 0;
    for (MemorySegment segment : live) {
      MemorySegment.copy(saved, at, segment, 0, segment.byteSize());
      at += segment.byteSize();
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
