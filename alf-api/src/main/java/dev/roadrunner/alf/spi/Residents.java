package dev.roadrunner.alf.spi;

import dev.roadrunner.alf.Merge;
import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.Setup;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What stays in the local store from one block of a task to the next. */
public record Residents(
    List<Long> tableBytes,
    long scratchBytes,
    List<Reduction<?>> reductions,
    @Nullable Context context)
    implements Serializable {
  /** Nothing. */
  public static final Residents NONE = new Residents(List.of(), 0, List.of(), null);

  /** A task context. */
  public record Context(long byteSize, Setup setup, Merge merge) implements Serializable {}
}
