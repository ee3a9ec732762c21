package dev.roadrunner.samples.linpack;

import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The shape of the kernels' vectors. Kernels call the Vector API directly: the JIT always inlines
 * that, but may stop inlining helpers in a large method, and then puts every vector on the heap.
 */
final class Vectors {
  /** The widest vectors that the processor has, and that divide a strip. */
  static final VectorSpecies<Double> SPECIES =
      DoubleVector.SPECIES_PREFERRED.vectorBitSize() < 512
          ? DoubleVector.SPECIES_PREFERRED
          : DoubleVector.SPECIES_512;

  static final long VECTOR_BYTES = SPECIES.vectorByteSize();

  static final ByteOrder ORDER = ByteOrder.nativeOrder();

  private Vectors() {}
}
