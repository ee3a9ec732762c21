package dev.roadrunner.executor.pipeline;

import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.Setup;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.alf.spi.Residents;
import dev.roadrunner.executor.engine.Run;
import dev.roadrunner.executor.reduce.RunFold;
import dev.roadrunner.executor.store.HeapBytes;
import dev.roadrunner.executor.store.LocalStore;
import dev.roadrunner.executor.store.StoreBudget;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The start of the local store: a task's tables, scratch, context and partial results. Another task
 * may overwrite it between runs, so each run leaves nothing there that cannot be loaded again.
 */
final class ResidentArea {
  private static final int TAG = 2 * StoreBudget.MAX_DEPTH;
  private static final ResidentArea EMPTY = new ResidentArea();

  private record Load(long local, MemorySegment source) {}

  private final long tenant;
  private final List<Load> loads = new ArrayList<>();
  private final MemorySegment[] tables;
  private final MemorySegment scratch;
  private final RunFold[] folds;
  private final @Nullable ContextCopy context;
  private long end;

  private static final class ContextCopy {
    final MemorySegment local;
    final MemorySegment saved;
    final Setup setup;
    boolean isSetUp;

    ContextCopy(MemorySegment local, MemorySegment initial, Setup setup) {
      this.local = local;
      this.saved = HeapBytes.allocate(initial.byteSize()).copyFrom(initial);
      this.setup = setup;
    }
  }

  static ResidentArea of(Spe spe, Plan plan, List<MemorySegment> regions, boolean views) {
    return plan.residents().equals(Residents.NONE)
        ? EMPTY
        : new ResidentArea(spe.store(), plan, regions, views);
  }

  private ResidentArea() {
    tenant = 0;
    tables = new MemorySegment[0];
    scratch = MemorySegment.NULL;
    folds = new RunFold[0];
    context = null;
  }

  private ResidentArea(LocalStore store, Plan plan, List<MemorySegment> regions, boolean views) {
    Residents residents = plan.residents();
    tenant = store.newTenant();
    tables = new MemorySegment[residents.tableBytes().size()];
    for (int i = 0; i < tables.length; i++) {
      MemorySegment table = regions.get(plan.tableRegion(i));
      boolean view = views && table.maxByteAlignment() >= Long.BYTES;
      if (!view) {
        loads.add(new Load(end, table));
      }
      MemorySegment local = take(store, table.byteSize());
      tables[i] = (view ? table : local).asReadOnly();
    }
    scratch = take(store, residents.scratchBytes());
    Residents.Context declared = residents.context();
    if (declared == null) {
      context = null;
    } else {
      long at = end;
      MemorySegment initial = regions.get(plan.contextRegion());
      context = new ContextCopy(take(store, declared.byteSize()), initial, declared.setup());
      loads.add(new Load(at, context.saved));
    }
    folds = new RunFold[residents.reductions().size()];
    for (int i = 0; i < folds.length; i++) {
      Reduction<?> reduction = residents.reductions().get(i);
      folds[i] = new RunFold(i, reduction, take(store, reduction.byteSize()));
    }
  }

  private MemorySegment take(LocalStore store, long bytes) {
    MemorySegment slice = store.memory().asSlice(bytes == 0 ? 0 : end, bytes);
    end += LocalStore.footprint(bytes, 1);
    return slice;
  }

  /** Where the block buffers start. */
  long end() {
    return end;
  }

  void enter(Spe spe) {
    if (!spe.store().occupy(tenant) && !loads.isEmpty()) {
      for (Load load : loads) {
        spe.mfc().get(load.local(), load.source(), 0, load.source().byteSize(), TAG);
      }
      spe.mfc().await(1 << TAG);
    }
    if (context != null && !context.isSetUp) {
      context.isSetUp = true;
      context.setup.setUp(context.local);
    }
    for (RunFold fold : folds) {
      fold.begin();
    }
  }

  void endBlock(long block) {
    for (RunFold fold : folds) {
      fold.endBlock(block);
    }
  }

  void leave(Run run) {
    for (RunFold fold : folds) {
      fold.deliver(run);
    }
    if (context != null) {
      context.saved.copyFrom(context.local);
    }
  }

  MemorySegment[] tables() {
    return tables;
  }

  MemorySegment scratch() {
    return scratch;
  }

  MemorySegment context() {
    if (context == null) {
      throw new IllegalStateException("the task has no context; give it one with context(...)");
    }
    return context.local;
  }

  @Nullable MemorySegment savedContext() {
    return context == null ? null : context.saved;
  }

  MemorySegment partial(Reduction<?> reduction) {
    for (RunFold fold : folds) {
      if (fold.reduction().equals(reduction)) {
        return fold.partial();
      }
    }
    throw new IllegalArgumentException("the task lacks this reduction; add it with reduce(...)");
  }
}
