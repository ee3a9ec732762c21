package dev.roadrunner.samples.linpack;

import java.io.Serializable;

/**
 * A system Ax = b of {@code n} equations. It is a formula instead of data, so any SPE can generate
 * any part of it, and checking an answer needs no second copy of the matrix.
 *
 * @param n the number of equations
 * @param entries those of A, with b as column {@code n}
 */
public record LinearSystem(int n, Entries entries) implements Serializable {
  /** A pure function from a position to its entry. */
  @FunctionalInterface
  public interface Entries extends Serializable {
    /** The entry in a row and column, each numbered from 0. */
    double at(int row, int column);
  }

  /** Checks that there is at least one equation. */
  public LinearSystem {
    if (n < 1) {
      throw new IllegalArgumentException("n must be at least 1, but is " + n);
    }
  }

  /** A system whose entries are uniform from -0.5 to 0.5, as HPL's are. */
  public static LinearSystem random(int n) {
    return new LinearSystem(n, (row, column) -> uniform(row * (n + 1L) + column) - 0.5);
  }

  /** The number at an index of the SplitMix64 sequence, from 0 up to 1. */
  private static double uniform(long index) {
    long bits = (index + 1) * 0x9e3779b97f4a7c15L;
    bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
    return ((bits ^ (bits >>> 31)) >>> 11) * 0x1p-53;
  }

  /** The floating-point operations that HPL credits a solver with. */
  public double flops() {
    return (2.0 / 3 * n + 1.5) * n * n;
  }
}
