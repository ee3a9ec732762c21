package dev.roadrunner.executor.fusion;

import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.WorkBlock;
import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Ghost;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A block as one stage sees it: with its own first input and output, and perhaps its own tile. */
final class StageBlock implements WorkBlock {
  private final WorkBlock block;
  private final MemorySegment scratch;
  private @Nullable MemorySegment input;
  private @Nullable MemorySegment output;
  private Axes ghost = Axes.ZERO;
  private long first;
  private Axes origin;
  private Axes extents;

  StageBlock(WorkBlock block, MemorySegment scratch) {
    this.block = block;
    this.scratch = scratch;
    first = block.first();
    origin = new Axes(block.firstPlane(), block.firstRow(), block.firstColumn());
    extents = new Axes(block.planes(), block.rows(), block.columns());
  }

  void readFrom(MemorySegment input, Axes ghost) {
    this.input = input.asReadOnly();
    this.ghost = ghost;
  }

  /** Null stands for the task's own output. */
  void writeTo(@Nullable MemorySegment output) {
    this.output = output;
  }

  void moveTo(Axes shape, Axes origin, Axes extents) {
    this.first = shape.index(origin.plane(), origin.row(), origin.column());
    this.origin = origin;
    this.extents = extents;
  }

  Axes origin() {
    return origin;
  }

  Axes extents() {
    return extents;
  }

  @Override
  public MemorySegment in(int index) {
    return index == 0 && input != null ? input : block.in(index);
  }

  @Override
  public MemorySegment out(int index) {
    return index == 0 && output != null ? output : block.out(index);
  }

  @Override
  public long inIndex(int index, long plane, long row, long column) {
    return index == 0 && input != null
        ? Ghost.index(ghost, planes(), rows(), columns(), plane, row, column)
        : block.inIndex(index, plane, row, column);
  }

  @Override
  public MemorySegment scratch() {
    return scratch;
  }

  @Override
  public long count() {
    return extents.volume();
  }

  @Override
  public long first() {
    return first;
  }

  @Override
  public long planes() {
    return extents.plane();
  }

  @Override
  public long rows() {
    return extents.row();
  }

  @Override
  public long columns() {
    return extents.column();
  }

  @Override
  public long firstPlane() {
    return origin.plane();
  }

  @Override
  public long firstRow() {
    return origin.row();
  }

  @Override
  public long firstColumn() {
    return origin.column();
  }

  @Override
  public MemorySegment inOut(int index) {
    return block.inOut(index);
  }

  @Override
  public MemorySegment table(int index) {
    return block.table(index);
  }

  @Override
  public MemorySegment shared(int index) {
    return block.shared(index);
  }

  @Override
  public MemorySegment context() {
    return block.context();
  }

  @Override
  public MemorySegment partial(Reduction<?> reduction) {
    return block.partial(reduction);
  }

  @Override
  public long longParameter(int index) {
    return block.longParameter(index);
  }

  @Override
  public double doubleParameter(int index) {
    return block.doubleParameter(index);
  }

  @Override
  public long rowStart(long row) {
    return block.rowStart(row);
  }

  @Override
  public long number() {
    return block.number();
  }

  @Override
  public long iteration() {
    return block.iteration();
  }

  @Override
  public long iterations() {
    return block.iterations();
  }

  @Override
  public int spe() {
    return block.spe();
  }

  @Override
  public int instance() {
    return block.instance();
  }

  @Override
  public boolean isCancelled() {
    return block.isCancelled();
  }
}
