package dev.roadrunner.executor.describe;

import dev.roadrunner.alf.TransferLists;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.executor.engine.Descriptor;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks each entry of an explicit block as it is added, so that a pipeline can trust them all.
 *
 * @param <L> the lists' own type
 */
public abstract class CheckedLists<L extends TransferLists<L>> implements TransferLists<L> {
  private static final int MAX_ENTRIES = 1 << 18;

  /** An operand, and how much of its buffer the block being built has filled. */
  private static final class Target {
    final int number;
    final Operand operand;
    final MemorySegment region;
    final long length;
    final long capacity;

    /**
     * The tables, shared data and context that this operand's writes could hit, by region number.
     */
    final List<Integer> hazards = new ArrayList<>();

    long filled;

    Target(int number, Operand operand, MemorySegment region) {
      this.number = number;
      this.operand = operand;
      this.region = region;
      this.length = region.byteSize() / operand.elementBytes();
      this.capacity = operand.bufferBytes() / operand.elementBytes();
    }
  }

  private final Plan plan;
  private final List<MemorySegment> regions;
  private final Target[] targets;
  private final Descriptor block = new Descriptor();

  private int entries;

  /** Starts with no entries. */
  protected CheckedLists(Plan plan, List<MemorySegment> regions) {
    this.plan = plan;
    this.regions = regions;
    targets = new Target[plan.operands().size()];
    for (int i = 0; i < targets.length; i++) {
      targets[i] = new Target(i, plan.operands().get(i), regions.get(i));
      for (int resident = targets.length; resident < regions.size(); resident++) {
        if (plan.writes(i)
            && regions.get(i).asOverlappingSlice(regions.get(resident)).isPresent()) {
          targets[i].hazards.add(resident);
        }
      }
    }
  }

  @Override
  public final L in(int buffer, long first, long count, long rows, long stride) {
    return add(find(Operand.Role.IN, buffer), first, count, rows, stride);
  }

  @Override
  public final L out(int buffer, long first, long count, long rows, long stride) {
    return add(find(Operand.Role.OUT, buffer), first, count, rows, stride);
  }

  @Override
  public final L inOut(int buffer, long first, long count, long rows, long stride) {
    return add(find(Operand.Role.IN_OUT, buffer), first, count, rows, stride);
  }

  /** This object. */
  protected abstract L self();

  /** Why buffers of this role cannot be listed now, or null if they can. */
  protected abstract @Nullable String objection(Operand.Role role);

  /** The block so far. */
  protected final Descriptor descriptor() {
    return block;
  }

  private Target find(Operand.Role role, int index) {
    String objection = objection(role);
    if (objection != null) {
      throw refuse("no entry can be added for " + role.label(index) + ": " + objection);
    }
    for (Target target : targets) {
      if (target.operand.role() == role && target.operand.index() == index) {
        return target;
      }
    }
    throw refuse("the task declares no buffer " + role.label(index));
  }

  private L add(Target target, long first, long count, long rows, long stride) {
    if ((first | count | rows | stride) < 0) {
      throw refuse(target, first, count, rows, stride, "has a negative number");
    }
    if (count == 0 || rows == 0) {
      return self();
    }
    long room = target.length - first - count;
    if (first > target.length || room < 0 || exceeds(rows - 1, stride, room)) {
      throw refuse(
          target,
          first,
          count,
          rows,
          stride,
          "leaves the segment of " + target.length + " elements");
    }
    long free = target.capacity - target.filled;
    if (exceeds(rows, count, free)) {
      String fault =
          "overflows the buffer, which has room for %d more of its %d elements"
              .formatted(free, target.capacity);
      throw refuse(target, first, count, rows, stride, fault);
    }
    if (target.operand.writes() && rows > 1 && stride < count) {
      throw refuse(target, first, count, rows, stride, "would write rows that overlap");
    }
    if (!target.hazards.isEmpty()) {
      requireNoHazard(target, first, count, rows, stride);
    }
    if (++entries > MAX_ENTRIES) {
      throw refuse("a block has at most " + MAX_ENTRIES + " list entries");
    }
    target.filled += rows * count;
    block.addEntry(target.number, first, count, rows, stride);
    return self();
  }

  private void requireNoHazard(Target target, long first, long count, long rows, long stride) {
    long size = target.operand.elementBytes();
    long start = target.region.address() + first * size;
    Footprint entry =
        new Footprint(start, count * size, new Axes(1, 1, rows), new Axes(0, 0, stride * size));
    for (int i = 0; i < target.hazards.size(); i++) {
      int resident = target.hazards.get(i);
      if (entry.overlaps(Footprint.of(regions.get(resident)))) {
        throw refuse(target, first, count, rows, stride, "would write " + plan.label(resident));
      }
    }
  }

  /** Whether a times b is more than the limit, overflow included. None is negative. */
  private static boolean exceeds(long a, long b, long limit) {
    return Math.multiplyHigh(a, b) != 0 || Long.compareUnsigned(a * b, limit) > 0;
  }

  private IllegalArgumentException refuse(
      Target target, long first, long count, long rows, long stride, String fault) {
    String shape = rows == 1 ? "" : ", rows " + rows + ", stride " + stride;
    return refuse(
        "the entry (first %d, count %d%s) for %s %s"
            .formatted(first, count, shape, target.operand.label(), fault));
  }

  /** Discards the block, and makes the error. */
  protected final IllegalArgumentException refuse(String message) {
    clear();
    return new IllegalArgumentException(message);
  }

  /** Starts another block. */
  protected void clear() {
    block.resize(0);
    entries = 0;
    for (Target target : targets) {
      target.filled = 0;
    }
  }
}
