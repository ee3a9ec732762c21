package dev.roadrunner.executor.pipeline;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.WorkBlock;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.alf.spi.Parameters;
import dev.roadrunner.executor.engine.Run;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The side of a frame that a kernel sees. */
abstract class KernelView implements WorkBlock {
  private static final Buffer[] NO_BUFFERS = {};
  private static final long[] NO_PARAMETERS = {};

  final Buffer[] buffers;
  private final Buffer[] ins;
  private final Buffer[] outs;
  private final Buffer[] inOuts;
  private final int spe;
  private final ResidentArea residents;
  private final Parameters taskParameters;

  private long[] blockParameters = NO_PARAMETERS;
  private int blockParameterCount;
  private long blockDoubles;

  private @Nullable Run run;
  private long number;
  private long first;
  private long firstPlane;
  private long firstRow;
  private long firstColumn;
  private long planes;
  private long rows;
  private long columns;

  KernelView(int spe, Buffer[] buffers, ResidentArea residents, Parameters taskParameters) {
    this.spe = spe;
    this.buffers = buffers;
    this.residents = residents;
    this.taskParameters = taskParameters;
    ins = withRole(buffers, Operand.Role.IN);
    outs = withRole(buffers, Operand.Role.OUT);
    inOuts = withRole(buffers, Operand.Role.IN_OUT);
  }

  private static Buffer[] withRole(Buffer[] buffers, Operand.Role role) {
    Buffer[] found = NO_BUFFERS;
    // From the back, as the last buffer's index tells how many there are.
    for (int i = buffers.length - 1; i >= 0; i--) {
      Operand operand = buffers[i].operand;
      if (operand.role() == role) {
        found = found.length == 0 ? new Buffer[operand.index() + 1] : found;
        found[operand.index()] = buffers[i];
      }
    }
    return found;
  }

  // Storing a reference costs a collector barrier, and the run rarely changes.
  @SuppressWarnings("ReferenceEquality")
  final void setBlock(long number, Run run) {
    this.number = number;
    if (this.run != run) {
      this.run = run;
    }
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
    return ins[declared("in", index, ins.length)].segment();
  }

  @Override
  public final MemorySegment out(int index) {
    return outs[declared("out", index, outs.length)].segment();
  }

  @Override
  public final MemorySegment inOut(int index) {
    return inOuts[declared("inOut", index, inOuts.length)].segment();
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
    int shared = taskParameters.count();
    return declared("parameter", index, shared + blockParameterCount) < shared
        ? taskParameters.bits(index)
        : blockParameters[index - shared];
  }

  private boolean isDouble(int index) {
    long doubles = taskParameters.doubles() | blockDoubles << taskParameters.count();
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
    Axes ghost = ins[declared("in", input, ins.length)].operand.ghost().widths();
    long height = rows + 2 * ghost.row();
    long width = columns + 2 * ghost.column();
    long z = Objects.checkIndex(plane + ghost.plane(), planes + 2 * ghost.plane());
    long y = Objects.checkIndex(row + ghost.row(), height);
    return (z * height + y) * width + Objects.checkIndex(column + ghost.column(), width);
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
}
