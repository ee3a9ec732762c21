package dev.roadrunner.executor.pipeline;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.Ragged;
import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.WorkBlock;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Ghost;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Plan;
import dev.roadrunner.alf.spi.RowCuts;
import dev.roadrunner.executor.engine.BlockFailure;
import dev.roadrunner.executor.engine.Run;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The current block, as a kernel sees it. */
abstract class KernelView implements WorkBlock {
  private static final long[] NO_PARAMETERS = {};

  final ResidentArea residents;
  private final Plan plan;
  private final int spe;

  /** Where the operands of the later roles start, and where they end. */
  private final int firstOut;

  private final int firstInOut;
  private final int operands;

  private long[] blockParameters = NO_PARAMETERS;
  private int blockParameterCount;
  private long blockDoubles;

  private final @Nullable Recovery recovery;

  /** The offsets of the task's ragged rows, if it has any. */
  private final @Nullable MemorySegment rowStarts;

  private final boolean wideRows;
  private long firstEntry;
  private long iteration;
  private long iterations = 1;

  private @Nullable Run run;
  private long number;
  private long first;
  private long firstPlane;
  private long firstRow;
  private long firstColumn;
  private long planes = 1;
  private long rows = 1;
  private long columns;

  KernelView(int spe, Plan plan, ResidentArea residents) {
    this.spe = spe;
    this.plan = plan;
    this.residents = residents;
    firstOut = Operand.countBefore(plan.operands(), Operand.Role.OUT);
    firstInOut = Operand.countBefore(plan.operands(), Operand.Role.IN_OUT);
    operands = plan.operands().size();
    recovery = plan.extras().recoverable() ? new Recovery(plan) : null;
    RowCuts cuts = plan.extras().cuts();
    rowStarts = cuts == null ? null : residents.shared()[residents.shared().length - 1];
    wideRows = cuts != null && cuts.wide();
  }

  /** Calls the kernel, and returns false if an error handler has skipped the block. */
  final boolean call() {
    try {
      if (recovery != null) {
        return recovery.call(this, requireNonNull(run));
      }
      plan.kernel().compute(this);
      return true;
    } catch (Throwable cause) {
      throw blame(cause);
    }
  }

  /** Takes the block's partial results. */
  final void endBlock() {
    residents.endBlock(number);
  }

  final BlockFailure blame(Throwable cause) {
    return new BlockFailure(number, BlockNames.of(this, plan.tiling()), cause);
  }

  /** The current block's buffer for an operand. */
  abstract MemorySegment segment(int operand);

  // Storing a reference costs a collector barrier, and the run rarely changes.
  @SuppressWarnings("ReferenceEquality")
  final void setBlock(long number, Run run) {
    this.number = number;
    if (this.run != run) {
      this.run = run;
    }
  }

  final void setSpan(long first, long count) {
    this.first = first;
    firstColumn = first;
    columns = count;
  }

  final void setTile(long first, Axes origin, Axes extents) {
    this.first = first;
    firstPlane = origin.plane();
    firstRow = origin.row();
    firstColumn = origin.column();
    planes = extents.plane();
    rows = extents.row();
    columns = extents.column();
  }

  final void setFirstEntry(long entry) {
    firstEntry = entry;
  }

  final void setIteration(long iteration, long iterations) {
    this.iteration = iteration;
    this.iterations = iterations;
  }

  final void clearParameters() {
    blockParameterCount = 0;
    blockDoubles = 0;
  }

  final void addParameter(long bits, boolean isDouble) {
    if (blockParameterCount == blockParameters.length) {
      blockParameters = Arrays.copyOf(blockParameters, 2 * blockParameterCount + 4);
    }
    blockDoubles |= (isDouble ? 1L : 0L) << blockParameterCount;
    blockParameters[blockParameterCount++] = bits;
  }

  @Override
  public final MemorySegment in(int index) {
    return segment(declared("in", index, firstOut));
  }

  @Override
  public final MemorySegment out(int index) {
    return segment(firstOut + declared("out", index, firstInOut - firstOut));
  }

  @Override
  public final MemorySegment inOut(int index) {
    return segment(firstInOut + declared("inOut", index, operands - firstInOut));
  }

  @Override
  public final MemorySegment table(int index) {
    MemorySegment[] tables = residents.tables();
    return tables[declared("table", index, tables.length)];
  }

  @Override
  public final MemorySegment scratch() {
    return residents.scratch();
  }

  @Override
  public final MemorySegment context() {
    return residents.context();
  }

  @Override
  public final MemorySegment partial(Reduction<?> reduction) {
    return residents.partial(reduction);
  }

  @Override
  public final long longParameter(int index) {
    long bits = parameterBits(index);
    if (isDouble(index)) {
      throw new IllegalArgumentException(
          "parameter " + index + " is floating-point; read it with doubleParameter");
    }
    return bits;
  }

  @Override
  public final double doubleParameter(int index) {
    long bits = parameterBits(index);
    return isDouble(index) ? Double.longBitsToDouble(bits) : (double) bits;
  }

  private long parameterBits(int index) {
    int shared = plan.parameters().count();
    return declared("parameter", index, shared + blockParameterCount) < shared
        ? plan.parameters().bits(index)
        : blockParameters[index - shared];
  }

  private boolean isDouble(int index) {
    long doubles = plan.parameters().doubles() | blockDoubles << plan.parameters().count();
    return (doubles >>> index & 1) != 0;
  }

  private static int declared(String kind, int index, int count) {
    if (index < 0 || index >= count) {
      throw undeclared(kind, index, count);
    }
    return index;
  }

  private static IndexOutOfBoundsException undeclared(String kind, int index, int count) {
    return new IndexOutOfBoundsException(
        "the kernel asked for %s(%d), but the task declares %d of that kind, numbered from 0"
            .formatted(kind, index, count));
  }

  @Override
  public final long inIndex(int input, long plane, long row, long column) {
    Axes ghost = plan.operands().get(declared("in", input, firstOut)).ghost().widths();
    return Ghost.index(ghost, planes, rows, columns, plane, row, column);
  }

  @Override
  public final long count() {
    return planes * rows * columns;
  }

  @Override
  public final long first() {
    return first;
  }

  @Override
  public final long planes() {
    return planes;
  }

  @Override
  public final long rows() {
    return rows;
  }

  @Override
  public final long columns() {
    return columns;
  }

  @Override
  public final long firstPlane() {
    return firstPlane;
  }

  @Override
  public final long firstRow() {
    return firstRow;
  }

  @Override
  public final long firstColumn() {
    return firstColumn;
  }

  @Override
  public final long number() {
    return number;
  }

  @Override
  public final int spe() {
    return spe;
  }

  @Override
  public final boolean isCancelled() {
    return requireNonNull(run).isStopping();
  }

  @Override
  public final MemorySegment shared(int index) {
    MemorySegment[] shared = residents.shared();
    return shared[declared("shared", index, shared.length - (rowStarts == null ? 0 : 1))];
  }

  @Override
  public final long rowStart(long row) {
    if (rowStarts == null) {
      throw new IllegalStateException("the task has no ragged rows");
    }
    return Ragged.offset(rowStarts, wideRows, first + Objects.checkIndex(row, columns + 1))
        - firstEntry;
  }

  @Override
  public final long iteration() {
    return iteration;
  }

  @Override
  public final long iterations() {
    return iterations;
  }

  @Override
  public final int instance() {
    return requireNonNull(run).instance();
  }
}
