package dev.roadrunner.executor.tiling;

import dev.roadrunner.alf.LocalStoreOverflowException;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Residents;
import dev.roadrunner.executor.store.StoreBudget;
import java.util.List;

/**
 * The local store as one task finds it.
 *
 * @param forcedDepth the buffering depth that the user asked for, or 0
 */
public record Room(int storeBytes, Residents residents, int forcedDepth) {
  /** What the residents leave. */
  public long freeBytes() {
    return storeBytes - StoreBudget.residentBytes(residents);
  }

  /** The deepest buffering that is allowed. */
  public int maxDepth() {
    return forcedDepth > 0 ? forcedDepth : StoreBudget.MAX_DEPTH;
  }

  /** The shallowest. */
  public int minDepth() {
    return Math.max(1, forcedDepth);
  }

  /** The residents with a work area after their scratch. */
  public Residents withWork(long bytes) {
    return bytes == 0
        ? residents
        : residents.withScratch(StoreBudget.room(residents.scratchBytes()) + bytes);
  }

  /** The deepest buffering that fits beside a work area, or 0 if none that is allowed does. */
  public int depth(List<Operand> buffers, long workBytes) {
    long free = freeBytes() - workBytes;
    long set = StoreBudget.setBytes(buffers);
    int depth = maxDepth();
    while (depth >= minDepth() && depth * set > free) {
      depth--;
    }
    return depth < minDepth() ? 0 : depth;
  }

  /** The error for buffers that do not fit. */
  public LocalStoreOverflowException overflow(
      String block, List<Operand> buffers, long workBytes, String cure) {
    return StoreBudget.overflow(block, buffers, minDepth(), withWork(workBytes), storeBytes, cure);
  }
}
