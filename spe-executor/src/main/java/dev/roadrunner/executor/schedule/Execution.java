package dev.roadrunner.executor.schedule;

import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.alf.spi.Residents;
import dev.roadrunner.executor.engine.Engine;
import dev.roadrunner.executor.engine.Instance;
import dev.roadrunner.executor.mfc.Mfc;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A job's plan, data and instances. Each lane's slot is touched only by that lane's carrier. */
final class Execution {
  private final Plan plan;
  private final List<MemorySegment> regions;
  private final Engine engine;
  private final @Nullable Instance[] instances;

  Execution(Plan plan, List<MemorySegment> regions, Engine engine) {
    this.plan = plan;
    this.regions = regions;
    this.engine = engine;
    this.instances = new Instance[engine.lanes()];
  }

  void run(Lane lane, List<Watch> watches) {
    Instance instance = instances[lane.id];
    if (instance == null) {
      instance =
          watches.isEmpty()
              ? engine.load(lane.id, plan, regions, UnaryOperator.identity())
              : loadWatched(lane.id, watches);
      instances[lane.id] = instance;
    }
    for (int i = 0; i < watches.size(); i++) {
      watches.get(i).runStarted(lane.id);
    }
    try {
      instance.run(lane);
    } finally {
      for (int i = 0; i < watches.size(); i++) {
        watches.get(i).runEnded(lane.id, lane.first(), lane.span.next() - lane.first());
      }
    }
  }

  private Instance loadWatched(int lane, List<Watch> watches) {
    SpeKernel kernel = plan.kernel();
    for (Watch watch : watches) {
      kernel = watch.kernel(lane, kernel);
    }
    UnaryOperator<Mfc> decoration =
        mfc -> {
          Mfc decorated = mfc;
          // The first watch is outermost, so that those after it see transfers as they happen.
          for (Watch watch : watches.reversed()) {
            decorated = watch.mfc(lane, decorated);
          }
          return decorated;
        };
    return engine.load(lane, plan.withKernel(kernel), regions, decoration);
  }

  /** Merges the instances' contexts into the host's. With no instance, that stays as it is. */
  void storeContext() {
    Residents.Context context = plan.residents().context();
    if (context == null) {
      return;
    }
    MemorySegment merged = null;
    for (Instance instance : instances) {
      MemorySegment copy = instance == null ? null : instance.savedContext();
      if (merged == null) {
        merged = copy;
      } else if (copy != null) {
        context.merge().merge(merged, copy);
      }
    }
    if (merged != null) {
      regions.get(plan.contextRegion()).copyFrom(merged);
    }
  }

  boolean uses(MemorySegment.Scope scope) {
    return regions.stream().anyMatch(region -> region.scope().equals(scope));
  }
}
