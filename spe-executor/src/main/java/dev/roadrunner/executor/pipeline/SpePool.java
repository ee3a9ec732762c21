package dev.roadrunner.executor.pipeline;

import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.spi.Extras;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.alf.spi.Tiling;
import dev.roadrunner.executor.engine.Engine;
import dev.roadrunner.executor.engine.Instance;
import dev.roadrunner.executor.mfc.Mfc;
import dev.roadrunner.executor.mfc.QueuedMfc;
import dev.roadrunner.executor.store.LocalStore;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** An engine whose lanes are SPEs, each a local store and an MFC. */
public final class SpePool implements Engine {
  private final Arena arena = Arena.ofShared();
  private final Spe[] spes;
  private final Mode mode;

  /** Allocates the local stores. */
  public SpePool(int count, int localStoreBytes, Mode mode) {
    this(count, localStoreBytes, mode, QueuedMfc::new);
  }

  SpePool(int count, int localStoreBytes, Mode mode, Function<MemorySegment, Mfc> controller) {
    this.mode = mode;
    this.spes = new Spe[count];
    try {
      for (int id = 0; id < count; id++) {
        LocalStore store = new LocalStore(arena, localStoreBytes);
        spes[id] = new Spe(id, store, controller.apply(store.memory()));
      }
    } catch (OutOfMemoryError e) {
      arena.close();
      throw e;
    }
  }

  @Override
  public int lanes() {
    return spes.length;
  }

  @Override
  public Instance load(
      int lane, Plan plan, List<MemorySegment> regions, UnaryOperator<Mfc> decoration) {
    Spe spe = spes[lane].with(decoration.apply(spes[lane].mfc()));
    boolean views = mode == Mode.FAST;
    ResidentArea residents = ResidentArea.of(spe, plan, regions, views);
    Extras.SpeLists makers = plan.extras().lists();
    if (makers != null) {
      return new SelfListedStream(spe, plan, makers, regions, residents, views);
    }
    Tiling tiling = plan.tiling();
    return tiling != null && ViewStream.suits(plan, tiling, regions, views)
        ? new ViewStream(spe, plan, tiling, regions, residents)
        : new Pipeline(spe, plan, regions, residents, views);
  }

  @Override
  public void close() {
    arena.close();
  }
}
