package dev.roadrunner.alf.spi;

import dev.roadrunner.alf.SpeKernel;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that an engine needs to run any block of a task, with no address in it. Data is named by
 * region number: first the operands, in the order of their roles, then the tables, then the
 * context.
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
    int depth)
    implements Serializable {
  /** A copy with another kernel. */
  public Plan withKernel(SpeKernel other) {
    return new Plan(name, other, operands, tiling, residents, parameters, depth);
  }

  /** The region number of a table. */
  public int tableRegion(int table) {
    return operands.size() + table;
  }

  /** The region number of the context. */
  public int contextRegion() {
    return tableRegion(residents.tableBytes().size());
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
    return region == contextRegion() ? "the context" : "table(" + (region - operands.size()) + ")";
  }
}
