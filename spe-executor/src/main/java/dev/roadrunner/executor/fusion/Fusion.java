package dev.roadrunner.executor.fusion;

import dev.roadrunner.alf.Edge;
import dev.roadrunner.alf.LocalStoreOverflowException;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Chain;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.executor.tiling.Room;
import dev.roadrunner.executor.tiling.Tiler;
import dev.roadrunner.executor.tiling.WorkArea;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tiles a partitioned task together with the work area of its chain and its repeated steps. */
public final class Fusion {
  /** What moving a cell to or from main memory costs, in steps of a light stencil on that cell. */
  private static final double MOVE_COST = 3;

  private static final int[] STEPS_TRIED = {2, 3, 4, 6, 8, 11, 16, 32, 64};

  /**
   * A tiled task.
   *
   * @param kernel takes one step
   * @param scratchBytes the scratch that this kernel needs
   * @param steps the most steps that one visit has room for
   */
  public record Choice(Tiler.Choice tiles, SpeKernel kernel, long scratchBytes, int steps) {}

  private final SpeKernel kernel;
  private final @Nullable ChainLinks links;
  private final Axes shape;
  private final List<Operand> operands;
  private final Room room;
  private final Function<Tiler, Tiler.Choice> grain;

  /** Prepares to tile a task, by the given rule. */
  public Fusion(
      SpeKernel kernel,
      Axes shape,
      List<Operand> operands,
      Room room,
      Function<Tiler, Tiler.Choice> grain) {
    this.kernel = kernel;
    this.links = kernel instanceof Chain chain ? ChainLinks.of(chain, operands) : null;
    this.shape = shape;
    this.operands = operands;
    this.room = room;
    this.grain = grain;
  }

  /** Tiles for one step in a visit. */
  public Choice once() {
    Tiler.Choice tiles =
        grain.apply(new Tiler(shape, operands, room, links == null ? WorkArea.NONE : links));
    return choice(tiles, tiles.tiling().tile(), 1);
  }

  /** Tiles for the number of steps in a visit, up to {@code steps}, that promises to be fastest. */
  public Choice repeated(long steps) {
    Choice best = once();
    Operand in = operands.getFirst();
    // Other grids would need cropping for each step, and real surroundings have only one zone.
    if (operands.size() > 2 || in.ghost().rule() == Edge.Rule.SURROUNDING) {
      return best;
    }
    for (int tried : STEPS_TRIED) {
      try {
        Choice choice = visits((int) Math.min(tried, steps));
        best = cost(choice) < cost(best) ? choice : best;
      } catch (LocalStoreOverflowException tooDeep) {
        break;
      }
    }
    return best;
  }

  private Choice visits(int steps) {
    Operand in = operands.getFirst();
    StepLayout layout = new StepLayout(in.ghost().widths(), in.elementBytes(), steps);
    List<Operand> widened = List.of(in.with(in, in.ghost().times(steps), 0), operands.getLast());
    WorkArea work =
        tile -> layout.bytes(tile) + (links == null ? 0 : links.bytes(layout.widest(tile)));
    // Room is worth more as a larger tile, which repeats less of its neighbours' work.
    Room single = new Room(room.storeBytes(), room.residents(), room.minDepth());
    Tiler.Choice tiles = grain.apply(new Tiler(shape, widened, single, work));
    return choice(tiles, layout.widest(tiles.tiling().tile()), steps);
  }

  private Choice choice(Tiler.Choice tiles, Axes widest, int steps) {
    long scratch = room.residents().scratchBytes();
    return links == null
        ? new Choice(tiles, kernel, scratch, steps)
        : new Choice(
            tiles,
            links.kernel(widest, scratch),
            room.withWork(links.bytes(widest)).scratchBytes(),
            steps);
  }

  /** The work for each cell and step. */
  private double cost(Choice choice) {
    Axes tile = choice.tiles().tiling().tile();
    Axes ghost = operands.getFirst().ghost().widths();
    double work =
        MOVE_COST * (double) (tile.plus(ghost, 2L * choice.steps()).volume() + tile.volume());
    for (int left = 0; left < choice.steps(); left++) {
      work += (double) tile.plus(ghost, 2L * left).volume();
    }
    return work / (double) tile.volume() / choice.steps();
  }
}
