package dev.roadrunner.jmh;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.VectorSpecies;

/** Vector loads and stores by element index. */
final class Doubles {
  static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;

  private Doubles() {}

  static DoubleVector load(MemorySegment from, long index) {
    return DoubleVector.fromMemorySegment(
        SPECIES, from, index * Double.BYTES, ByteOrder.nativeOrder());
  }

  static void store(MemorySegment to, long index, DoubleVector values) {
    values.intoMemorySegment(to, index * Double.BYTES, ByteOrder.nativeOrder());
  }
}
