package dev.roadrunner.alf;

import java.io.Serializable;

/** Builds a block's transfer lists on the SPE, under the same rules as a kernel. */
@FunctionalInterface
public interface ListMaker extends Serializable {
  /** Adds the entries for the block's current {@link WorkBlock#iteration iteration}. */
  void prepare(WorkBlock block, TransferLists<?> lists);
}
