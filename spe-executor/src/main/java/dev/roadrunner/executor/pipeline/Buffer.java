package dev.roadrunner.executor.pipeline;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.executor.mfc.DmaList;
import dev.roadrunner.executor.mfc.Mfc;
import dev.roadrunner.executor.store.HeapBytes;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One operand's buffer in one frame: a view of main memory, or a copy in the local store. */
final class Buffer {
  final Operand operand;
  private final MemorySegment region;
  private final MemorySegment store;
  final long localOffset;
  private final boolean viewable;

  private long bytes;
  private boolean contiguous;
  private long mainOffset;
  private boolean staged;

  // Each is made when first needed, and then reused, so that a block leaves no garbage.
  private @Nullable DmaList list;
  private @Nullable DmaList constantList;
  private @Nullable MemorySegment constant;
  private @Nullable MemorySegment local;

  Buffer(
      Operand operand, MemorySegment region, MemorySegment store, long localOffset, boolean views) {
    this.operand = operand;
    this.region = operand.writes() ? region : region.asReadOnly();
    this.store = store;
    this.localOffset = localOffset;
    this.viewable = views && isAligned(operand, region);
  }

  /** Whether a view of the region can be accessed with the element's layout. */
  static boolean isAligned(Operand operand, MemorySegment region) {
    return region.maxByteAlignment() >= operand.alignment();
  }

  /** What the kernel sees. */
  MemorySegment segment() {
    // The compiler removes this slice where it inlines it into the kernel.
    return staged ? local() : region.asSlice(mainOffset, bytes);
  }

  private MemorySegment local() {
    MemorySegment slice = local;
    if (slice == null || slice.byteSize() != bytes) {
      slice = store.asSlice(localOffset, bytes);
      slice = operand.writes() ? slice : slice.asReadOnly();
      local = slice;
    }
    return slice;
  }

  void setContiguous(long mainOffset, long bytes) {
    this.mainOffset = mainOffset;
    this.bytes = bytes;
    contiguous = true;
    // Only a ragged row can be too long for its buffer, and is then seen in place in every mode.
    staged = !viewable && bytes <= operand.bufferBytes();
  }

  /** Starts empty lists that will fill this many bytes. */
  void setListed(long bytes) {
    this.bytes = bytes;
    contiguous = false;
    staged = true;
    list().clear();
    if (constantList != null) {
      constantList.clear();
    }
  }

  void grow(long more) {
    bytes += more;
  }

  DmaList list() {
    if (list == null) {
      list = new DmaList(operand.elementBytes());
    }
    return list;
  }

  /** The list of the cells that take the edge's constant. */
  DmaList constantList() {
    if (constantList == null) {
      constantList = new DmaList(operand.elementBytes());
      List<Byte> value = operand.ghost().constant();
      constant = HeapBytes.allocate(value.size());
      for (int i = 0; i < value.size(); i++) {
        constant.set(JAVA_BYTE, i, value.get(i));
      }
    }
    return constantList;
  }

  long bytes() {
    return bytes;
  }

  boolean isContiguous() {
    return contiguous;
  }

  long mainOffset() {
    return mainOffset;
  }

  boolean isStaged() {
    return staged;
  }

  /** Copies this input after all if a kernel's writes to {@code output} would show through it. */
  void stageIfUnder(Buffer output) {
    long start = region.address() + mainOffset;
    long otherStart = output.region.address() + output.mainOffset;
    staged |= !output.staged && start < otherStart + output.bytes && otherStart < start + bytes;
  }

  void get(Mfc mfc, int tag) {
    if (!staged || !operand.reads()) {
      return;
    }
    if (contiguous) {
      mfc.get(localOffset, region, mainOffset, bytes, tag);
      return;
    }
    mfc.getList(localOffset, region, list(), tag);
    if (constantList != null && !constantList.isEmpty()) {
      mfc.getList(localOffset, requireNonNull(constant), constantList, tag);
    }
  }

  /** Zeroes a staged output, so that no other block's bytes can escape through it. */
  void clearIfOutput() {
    if (staged && !operand.reads() && operand.over() < 0) {
      local().fill((byte) 0);
    }
  }

  void put(Mfc mfc, int tag) {
    if (!staged || !operand.writes()) {
      return;
    }
    if (contiguous) {
      mfc.put(localOffset, region, mainOffset, bytes, tag);
    } else {
      mfc.putList(localOffset, region, list(), tag);
    }
  }
}
