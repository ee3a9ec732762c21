package dev.roadrunner.executor.check;

import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The claims on one Java array, or on the native memory of one scope, neither of which it keeps
 * alive. Telling scopes apart means that an address that was freed and reused starts afresh. The
 * lock of the {@link TaskGraph} guards all of it.
 *
 * <p>A read-only segment hides its array. Such a <i>view</i> is a memory of its own, which is
 * compared with each array that is being written.
 */
final class Memory {
  /** Views must be held strongly, so only this many are. */
  private static final int MAX_VIEWS = 64;

  private static final Map<Object, Memory> KNOWN = new WeakHashMap<>();
  private static final SequencedSet<Memory> READ_VIEWS = new LinkedHashSet<>();
  private static final SequencedSet<Memory> WRITTEN_ARRAYS = new LinkedHashSet<>();

  private final ClaimIndex reads = new ClaimIndex();
  private final ClaimIndex writes = new ClaimIndex();
  private final @Nullable WeakReference<Object> array;
  private @Nullable MemorySegment view;

  private Memory(@Nullable Object array, @Nullable MemorySegment view) {
    this.array = array == null ? null : new WeakReference<>(array);
    this.view = view;
  }

  /** A memory that no other task will find. */
  static Memory unshared() {
    return new Memory(null, null);
  }

  static Memory of(MemorySegment segment) {
    if (segment.isNative()) {
      return KNOWN.computeIfAbsent(segment.scope(), _ -> unshared());
    }
    Object base = segment.heapBase().orElse(null);
    return base == null
        ? new Memory(null, segment)
        : KNOWN.computeIfAbsent(base, array -> new Memory(array, null));
  }

  /** Adds the claims that share bytes with this one, where at least one of the two writes. */
  void collectRivals(Claim claim, List<Claim> into) {
    writes.collect(claim, into);
    if (claim.use.writes()) {
      reads.collect(claim, into);
      if (array != null && !READ_VIEWS.isEmpty()) {
        READ_VIEWS.stream().filter(this::holds).forEach(other -> other.reads.collect(claim, into));
      }
    } else if (view != null) {
      WRITTEN_ARRAYS.stream()
          .filter(other -> other.holds(this))
          .forEach(other -> other.writes.collect(claim, into));
    }
  }

  private boolean holds(Memory other) {
    MemorySegment whole =
        switch (array == null ? null : array.get()) {
          case byte[] values -> MemorySegment.ofArray(values);
          case char[] values -> MemorySegment.ofArray(values);
          case short[] values -> MemorySegment.ofArray(values);
          case int[] values -> MemorySegment.ofArray(values);
          case float[] values -> MemorySegment.ofArray(values);
          case long[] values -> MemorySegment.ofArray(values);
          case double[] values -> MemorySegment.ofArray(values);
          case null, default -> MemorySegment.NULL;
        };
    return other.view != null && whole.asOverlappingSlice(other.view).isPresent();
  }

  /**
   * Records a claim. Of two on the same bytes in one chain of tasks, only the later task's is kept:
   * whatever follows that task follows both.
   *
   * @return false if the claim adds nothing
   */
  boolean add(Claim claim) {
    ClaimIndex index = indexOf(claim);
    Claim twin = index.twinOf(claim);
    if (twin != null && !claim.use.task().isNewerThan(twin.use.task())) {
      return false;
    }
    if (index.isEmpty()) {
      enlist(claim);
    }
    if (twin != null) {
      index.remove(twin);
    }
    return index.add(claim);
  }

  private void enlist(Claim first) {
    if (array != null && first.use.writes()) {
      WRITTEN_ARRAYS.add(this);
    } else if (view != null && READ_VIEWS.add(this) && READ_VIEWS.size() > MAX_VIEWS) {
      READ_VIEWS.removeFirst().view = null;
    }
  }

  /** Drops what a later write covers of a claim, as far as the rest is simple to describe. */
  void supersede(Claim claim, Claim write) {
    if (!claim.isRecorded() || !equals(claim.use.memory())) {
      return;
    }
    if (write.covers(claim)) {
      remove(claim);
    } else if (claim.firstBlock == Claim.WHOLE_TASK && write.coversAnEndOf(claim)) {
      indexOf(claim).change(claim, Claim::trim, write);
    }
  }

  /** Drops a claim, if it is still recorded. */
  void remove(Claim claim) {
    if (!claim.isRecorded()) {
      return;
    }
    ClaimIndex index = indexOf(claim);
    index.remove(claim);
    if (index.isEmpty() && (array != null || view != null)) {
      (claim.use.writes() ? WRITTEN_ARRAYS : READ_VIEWS).remove(this);
    }
  }

  ClaimIndex indexOf(Claim claim) {
    return claim.use.writes() ? writes : reads;
  }
}
