package dev.roadrunner.executor.schedule;

import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.executor.engine.Engine;
import dev.roadrunner.executor.engine.Instance;
import dev.roadrunner.executor.fusion.Passes;
import dev.roadrunner.executor.mfc.Mfc;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A job's plan and data, as loaded on lanes. Only a lane's carrier touches that lane's slot. */
final class Execution {
  private final Plan plan;
  private final List<MemorySegment> regions;
  private final @Nullable Passes passes;
  private final Engine engine;
  private final @Nullable Instance[] loaded;

  /** The pass that each lane has loaded, if there are passes. */
  private final long @Nullable [] loadedPass;

  /** Null if the job has nothing to do when an instance starts. */
  final @Nullable Contexts contexts;

  Execution(Submission task, Engine engine, @Nullable Contexts contexts) {
    this.plan = task.plan();
    this.regions = task.regions();
    this.passes = task.passes();
    this.engine = engine;
    this.loaded = new Instance[engine.lanes()];
    this.loadedPass = passes == null ? null : new long[engine.lanes()];
    this.contexts = contexts;
  }

  void run(Lane lane, List<Watch> watches) {
    if (contexts != null) {
      contexts.start(lane.instance());
    }
    Instance instance = instanceFor(lane, watches);
    for (int i = 0; i < watches.size(); i++) {
      watches.get(i).runStarted(lane.id);
    }
    try {
      instance.run(lane);
    } finally {
      for (int i = 0; i < watches.size(); i++) {
        watches.get(i).runEnded(lane.id, lane.first(), lane.span.next() - lane.span.first());
      }
    }
  }

  private Instance instanceFor(Lane lane, List<Watch> watches) {
    Instance instance = loaded[lane.id];
    if (passes != null && loadedPass != null) {
      long pass = lane.span.first() / plan.blocks();
      lane.numberFrom(pass * plan.blocks());
      if (instance == null || loadedPass[lane.id] != pass) {
        Passes.Pass next = passes.get(pass);
        instance = load(lane.id, next.plan(), next.regions(), watches);
        loadedPass[lane.id] = pass;
      }
    } else if (instance == null) {
      instance = load(lane.id, plan, regions, watches);
    }
    loaded[lane.id] = instance;
    return instance;
  }

  private Instance load(int lane, Plan what, List<MemorySegment> where, List<Watch> watches) {
    if (watches.isEmpty()) {
      return engine.load(lane, what, where, UnaryOperator.identity());
    }
    SpeKernel kernel = what.kernel();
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
    return engine.load(lane, what.withKernel(kernel), where, decoration);
  }

  boolean uses(MemorySegment.Scope scope) {
    return (passes != null && passes.spareRegion().scope().equals(scope))
        || regions.stream().anyMatch(region -> region.scope().equals(scope));
  }
}
