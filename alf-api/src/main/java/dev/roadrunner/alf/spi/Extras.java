package dev.roadrunner.alf.spi;

import dev.roadrunner.alf.ListMaker;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a plan that few tasks have.
 *
 * @param cuts the blocks of a task with ragged rows, whose tiling then only bounds a block's rows
 * @param lists who builds each explicit block's lists, if the host does not
 * @param recoverable whether an error handler may have a block retried or skipped
 */
public record Extras(@Nullable RowCuts cuts, @Nullable SpeLists lists, boolean recoverable)
    implements Serializable {
  /** None of them. */
  public static final Extras NONE = new Extras(null, null, false);

  /** Accelerator-side partitioning. */
  public record SpeLists(ListMaker inputs, ListMaker outputs) implements Serializable {}
}
