package dev.roadrunner.executor.fusion;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.spi.Ghost;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Plan;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * The passes of a repeated stencil over its grids, each a plan of its own. They alternate between
 * the output and a spare grid so that the last one writes the output.
 */
public final class Passes {
  /** One pass. */
  public record Pass(Plan plan, List<MemorySegment> regions) {}

  private final Pass base;
  private final Fusion.Choice choice;
  private final Ghost ghost;
  private final long steps;
  private final long count;
  private final Operand spare;
  private final MemorySegment spareRegion;

  /**
   * Divides the steps.
   *
   * @param base the task as if it had one pass
   * @param ghost the zone that one step needs
   */
  public Passes(
      Pass base,
      Fusion.Choice choice,
      Ghost ghost,
      long steps,
      long count,
      Operand spare,
      MemorySegment spareRegion) {
    this.base = base;
    this.choice = choice;
    this.ghost = ghost;
    this.steps = steps;
    this.count = count;
    this.spare = spare;
    this.spareRegion = spareRegion;
  }

  /** The number of passes. */
  public long count() {
    return count;
  }

  /** The memory of the spare grid. */
  public MemorySegment spareRegion() {
    return spareRegion;
  }

  /** The plan of a pass, and its regions. */
  public Pass get(long pass) {
    Plan plan = base.plan();
    int taken = (int) (steps / count + (pass < steps % count ? 1 : 0));
    List<Operand> operands = new ArrayList<>(plan.operands());
    List<MemorySegment> regions = new ArrayList<>(base.regions());
    int out = Operand.countBefore(operands, Operand.Role.OUT);
    Operand in = operands.getFirst();
    Operand output = operands.get(out);
    boolean toOutput = (count - pass) % 2 == 1;
    Operand source = pass == 0 ? in : toOutput ? spare : output;
    operands.set(0, in.with(source, ghost.times(taken), in.bufferBytes()));
    operands.set(out, output.with(toOutput ? output : spare, Ghost.NONE, output.bufferBytes()));
    if (pass > 0) {
      regions.set(0, toOutput ? spareRegion : regions.get(out));
    }
    if (!toOutput) {
      regions.set(out, spareRegion);
    }
    StepLayout layout = new StepLayout(ghost.widths(), in.elementBytes(), choice.steps());
    SpeKernel kernel =
        new StepKernel(
            choice.kernel(),
            requireNonNull(plan.tiling()),
            layout,
            ghost.rule(),
            choice.scratchBytes(),
            taken);
    return new Pass(plan.with(kernel, List.copyOf(operands)), List.copyOf(regions));
  }
}
