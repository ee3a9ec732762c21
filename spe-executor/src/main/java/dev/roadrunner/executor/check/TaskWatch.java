package dev.roadrunner.executor.check;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.CheckException;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.executor.describe.Footprint;
import dev.roadrunner.executor.engine.Descriptor;
import dev.roadrunner.executor.fusion.Passes;
import dev.roadrunner.executor.mfc.Mfc;
import dev.roadrunner.executor.schedule.Submission;
import dev.roadrunner.executor.schedule.Watch;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes what happens to one task on to the checks. */
final class TaskWatch implements Watch {
  private final TaskGraph graph;
  private final TaskNode node;
  private final boolean isQueue;
  private final @Nullable FirstFault faults;

  // These are dropped at the end, so that a kept task keeps no data alive.
  private @Nullable Plan plan;
  private @Nullable QueueClaims entries;
  private volatile @Nullable SpeListCheck speLists;

  /** What a queue claims as a whole, which it does not touch before its first block. */
  private List<Claim> unclaimed = List.of();

  /** The queue's lock guards this. */
  private long enqueued;

  /** Checks what is known at submission. The caller holds the graph's lock. */
  TaskWatch(TaskGraph graph, TaskNode node, Submission task) {
    this.graph = graph;
    this.node = node;
    Plan plan = task.plan();
    this.plan = plan;
    isQueue = node.isOpen;
    faults = PoisoningKernel.suits(plan) ? new FirstFault(node, plan) : null;
    List<Claim.Use> uses = new ArrayList<>();
    List<Claim> whole = new ArrayList<>();
    for (int region = 0; region < task.regions().size(); region++) {
      uses.add(use(plan.label(region), plan.writes(region), task.regions().get(region)));
      if (!isQueue || region >= plan.operands().size()) {
        addClaim(whole, uses.getLast(), Footprint.of(plan, task.regions(), region));
      }
    }
    if (task.passes() != null) {
      addPassClaims(whole, task.passes(), plan.operands().size() - 1);
    }
    if (isQueue) {
      List<Operand> operands = plan.operands();
      entries = new QueueClaims(graph, node, i -> operands.get(i).elementBytes(), uses);
      node.listsOnSpe = plan.extras().lists() != null && !operands.isEmpty();
      speLists = node.listsOnSpe ? new SpeListCheck(graph, operands, task.regions(), uses) : null;
      unclaimed = whole;
    } else {
      graph.claim(node, whole);
    }
  }

  private Claim.Use use(String label, boolean writes, MemorySegment data) {
    return new Claim.Use(node, label, writes, Memory.of(data), data.address());
  }

  private static void addClaim(List<Claim> claims, Claim.Use use, Footprint bytes) {
    if (bytes.cellBytes() > 0 && bytes.extents().volume() > 0) {
      claims.add(new Claim(use, bytes));
    }
  }

  /**
   * After its first pass, a repeated stencil reads and writes its output and its spare by turns.
   */
  private void addPassClaims(List<Claim> claims, Passes passes, int output) {
    for (long number = 1; number < Math.min(passes.count(), 3); number++) {
      for (boolean writes : new boolean[] {true, false}) {
        Passes.Pass pass = passes.get(writes ? number - 1 : number);
        int region = writes ? output : 0;
        String label = (passes.count() - number) % 2 == 1 ? "the spare grid" : "out(0)";
        addClaim(
            claims,
            use(label, writes, pass.regions().get(region)),
            Footprint.of(pass.plan(), pass.regions(), region));
      }
    }
  }

  @Override
  public void prerequisiteAdded(Task prerequisite) {
    synchronized (graph) {
      graph.addPrerequisite(node, prerequisite);
    }
  }

  @Override
  public void enqueuing(long block, Descriptor descriptor) {
    enqueued = block + 1;
    if (descriptor.length() == 0 && block > 0) {
      return;
    }
    node.sampleSite(block);
    synchronized (graph) {
      if (entries == null) {
        return;
      }
      if (block == 0) {
        claimFirst(entries, descriptor);
      } else {
        entries.add(block, descriptor);
      }
    }
  }

  /** If the first block is refused, the queue can still gain the prerequisite that it lacks. */
  private void claimFirst(QueueClaims queue, Descriptor descriptor) {
    boolean wasOpen = node.isOpen;
    node.isOpen = false;
    try {
      graph.claim(node, unclaimed);
      queue.add(0, descriptor);
    } catch (CheckException refusal) {
      node.dropClaims();
      node.isOpen = wasOpen;
      throw refusal;
    }
    graph.seal(node);
  }

  @Override
  public void barrier() {
    synchronized (graph) {
      SpeListCheck lists = speLists;
      if (lists != null) {
        lists.barrier(enqueued);
      } else if (entries != null) {
        entries.barrier();
      }
    }
  }

  @Override
  public void ready() {
    if (isQueue) {
      synchronized (graph) {
        graph.seal(node);
      }
    }
  }

  @Override
  public SpeKernel kernel(int lane, SpeKernel kernel) {
    CheckException verdict = node.verdict;
    if (verdict != null) {
      throw verdict;
    }
    SpeListCheck lists = speLists;
    if (lists != null) {
      return lists.kernel(lane, kernel);
    }
    return faults == null
        ? kernel
        : new PoisoningKernel(kernel, requireNonNull(plan), faults)::compute;
  }

  @Override
  public Mfc mfc(int lane, Mfc mfc) {
    SpeListCheck lists = speLists;
    return lists == null ? new LateMfc(mfc) : lists.mfc(lane, mfc);
  }

  @Override
  public void runEnded(int lane, long firstBlock, long blocks) {
    if (faults != null) {
      faults.runEnded(firstBlock, blocks);
    }
    SpeListCheck lists = speLists;
    if (lists != null) {
      lists.runEnded(firstBlock, blocks);
    }
  }

  @Override
  public void ended(Task.State state) {
    plan = null;
    node.outcome = state;
    if (isQueue) {
      synchronized (graph) {
        entries = null;
        speLists = null;
        unclaimed = List.of();
        if (node.isRetired) {
          node.dropClaims();
        }
      }
    }
  }

  @Override
  public void seenEnded() {
    if (!node.isRetired) {
      synchronized (graph) {
        graph.retire(node);
      }
    }
  }
}
