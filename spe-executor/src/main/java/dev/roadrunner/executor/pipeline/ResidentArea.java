package dev.roadrunner.executor.pipeline;

import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.alf.spi.Residents;
import dev.roadrunner.executor.engine.Run;
import dev.roadrunner.executor.reduce.RunFold;
import dev.roadrunner.executor.store.LocalStore;
import dev.roadrunner.executor.store.StoreBudget;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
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
  private final MemorySegment[] shared;
  private final @Nullable MemorySegment context;
  private final long contextOffset;
  private long end;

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
    shared = tables;
    context = null;
    contextOffset = 0;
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
    contextOffset = end;
    context = declared == null ? null : take(store, declared.byteSize());
    shared = new MemorySegment[residents.shared()];
    Arrays.setAll(shared, i -> regions.get(plan.sharedRegion(i)).asReadOnly());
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

  void enter(Spe spe, Run run) {
    boolean reload = !spe.store().occupy(tenant) && !loads.isEmpty();
    for (int i = 0; reload && i < loads.size(); i++) {
      Load load = loads.get(i);
      spe.mfc().get(load.local(), load.source(), 0, load.source().byteSize(), TAG);
    }
    if (context != null) {
      spe.mfc().get(contextOffset, run.context(), 0, context.byteSize(), TAG);
    }
    if (reload || context != null) {
      spe.mfc().await(1 << TAG);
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
      run.context().copyFrom(context);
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
    return context;
  }

  MemorySegment[] shared() {
    return shared;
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
