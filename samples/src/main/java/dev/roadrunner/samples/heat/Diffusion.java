package dev.roadrunner.samples.heat;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Edge;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.WorkBlock;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** One explicit step of the heat equation, with the plate's border held at zero. */
public final class Diffusion implements SpeKernel {
  /** The time step over the square of the cell size. The scheme is stable up to a quarter. */
  public static final double RATE = 0.2;

  /** The share of its own heat that a cell keeps. */
  public static final double KEPT = 1 - 4 * RATE;

  private static final long serialVersionUID = 1;
  private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
  private static final ByteOrder ORDER = ByteOrder.nativeOrder();

  private Diffusion() {}

  /** Starts {@code steps} steps, which end in {@code to} and use {@code from} as working space. */
  public static Task submit(Alf alf, Grid from, Grid to, long steps) {
    return alf.task(new Diffusion())
        .named("heat")
        .in(from, Edge.constant(0), 1)
        .out(to)
        .repeat(steps, from)
        .submit();
  }

  @Override
  public void compute(WorkBlock block) {
    MemorySegment in = block.in(0);
    MemorySegment out = block.out(0);
    long bytes = block.columns() * Double.BYTES;
    long pitch = bytes + 2 * Double.BYTES;
    for (long row = 0; row < block.rows(); row++) {
      long here = (row + 1) * pitch + Double.BYTES;
      if (bytes >= SPECIES.vectorByteSize()) {
        vectorRow(in, here, pitch, out, row * bytes, bytes);
      } else {
        narrowRow(in, here, pitch, out, row * bytes, bytes);
      }
    }
  }

  /** The last vector overlaps the one before it, which is cheaper than a scalar tail. */
  private static void vectorRow(
      MemorySegment in, long here, long pitch, MemorySegment out, long to, long bytes) {
    long last = bytes - SPECIES.vectorByteSize();
    for (long next = 0; next < bytes; next += SPECIES.vectorByteSize()) {
      long x = Math.min(next, last);
      DoubleVector around =
          DoubleVector.fromMemorySegment(SPECIES, in, here + x - pitch, ORDER)
              .add(DoubleVector.fromMemorySegment(SPECIES, in, here + x + pitch, ORDER))
              .add(DoubleVector.fromMemorySegment(SPECIES, in, here + x - Double.BYTES, ORDER))
              .add(DoubleVector.fromMemorySegment(SPECIES, in, here + x + Double.BYTES, ORDER));
      DoubleVector.fromMemorySegment(SPECIES, in, here + x, ORDER)
          .mul(KEPT)
          .add(around.mul(RATE))
          .intoMemorySegment(out, to + x, ORDER);
    }
  }

  /** The same operations in the same order, so that the bits do not depend on the tile. */
  private static void narrowRow(
      MemorySegment in, long here, long pitch, MemorySegment out, long to, long bytes) {
    for (long x = 0; x < bytes; x += Double.BYTES) {
      double around =
          in.get(JAVA_DOUBLE, here + x - pitch)
              + in.get(JAVA_DOUBLE, here + x + pitch)
              + in.get(JAVA_DOUBLE, here + x - Double.BYTES)
              + in.get(JAVA_DOUBLE, here + x + Double.BYTES);
      out.set(JAVA_DOUBLE, to + x, in.get(JAVA_DOUBLE, here + x) * KEPT + around * RATE);
    }
  }
}
