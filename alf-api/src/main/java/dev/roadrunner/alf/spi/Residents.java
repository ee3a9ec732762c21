package dev.roadrunner.alf.spi;

import dev.roadrunner.alf.Merge;
import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.Setup;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a task's kernel can reach from one block to the next.
 *
 * @param shared the number of shared regions, which stay in main memory
 */
public record Residents(
    List<Long> tableBytes,
    int shared,
    long scratchBytes,
    List<Reduction<?>> reductions,
    @Nullable Context context)
    implements Serializable {
  /** Nothing. */
  public static final Residents NONE = new Residents(List.of(), 0, 0, List.of(), null);

  /** A task context. */
  public record Context(long byteSize, Setup setup, Merge merge) implements Serializable {}

  /** A copy with other scratch space. */
  public Residents withScratch(long bytes) {
    return new Residents(tableBytes, shared, bytes, reductions, context);
  }
}
