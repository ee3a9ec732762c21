package dev.roadrunner.alf.spi;

import dev.roadrunner.alf.SpeKernel;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that an engine needs to run any block of a task, with no address in it. Data is named by
 * region number: first the operands, in the order of their roles, then the tables, the shared
 * regions and the context.
 *
 * @param name the task's name, if it was given one
 * @param tiling the blocks of a partitioned task; null if each block brings its own lists
 * @param depth how many sets of block buffers the local store holds, from 1 to 3
 */
public record Plan(
    @Nullable String name,
    SpeKernel kernel,
    List<Operand> operands,
    @Nullable Tiling tiling,
    Residents residents,
    Parameters parameters,
    int depth,
    Extras extras)
    implements Serializable {
  /** A copy with another kernel. */
  public Plan withKernel(SpeKernel other) {
    return with(other, operands);
  }

  /** A copy with another kernel and other operands. */
  public Plan with(SpeKernel other, List<Operand> buffers) {
    return new Plan(name, other, buffers, tiling, residents, parameters, depth, extras);
  }

  /** The number of blocks of a partitioned task; 0 for a queue. */
  public long blocks() {
    RowCuts cuts = extras.cuts();
    return cuts != null ? cuts.blocks() : tiling == null ? 0 : tiling.blocks();
  }

  /** The region number of a table. */
  public int tableRegion(int table) {
    return operands.size() + table;
  }

  /** The region number of shared data. */
  public int sharedRegion(int shared) {
    return tableRegion(residents.tableBytes().size()) + shared;
  }

  /** The region number of the context. */
  public int contextRegion() {
    return sharedRegion(residents.shared());
  }

  /** Whether the task writes a region. */
  public boolean writes(int region) {
    return region < operands.size() ? operands.get(region).writes() : region == contextRegion();
  }

  /** A region's name in errors. */
  public String label(int region) {
    if (region < operands.size()) {
      return operands.get(region).label();
    }
    if (region < sharedRegion(0)) {
      return "table(" + (region - tableRegion(0)) + ")";
    }
    if (region == contextRegion() - 1 && extras.cuts() != null) {
      return "the segment of row offsets";
    }
    return region == contextRegion() ? "the context" : "shared(" + (region - sharedRegion(0)) + ")";
  }
}
