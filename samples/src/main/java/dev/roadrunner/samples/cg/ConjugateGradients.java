package dev.roadrunner.samples.cg;

import static dev.roadrunner.samples.cg.Kernels.DOT;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.TaskBuilder;
import java.lang.foreign.MemorySegment;

/**
 * Solves Ax = b for a symmetric positive definite A, in three tasks a step. Each method waits for
 * its tasks. Not thread-safe; the pool owns the vectors.
 */
public final class ConjugateGradients {
  /** About as much of the matrix as the default local store takes. Long blocks stream faster. */
  private static final double BLOCK_BYTES = 96 << 10;

  private final Alf alf;
  private final SparseMatrix a;
  private final MemorySegment x;
  private final MemorySegment residual;
  private final MemorySegment direction;
  private final MemorySegment product;
  private final long rowsPerBlock;
  private double squaredResidual;

  /** Allocates the vectors. */
  public ConjugateGradients(Alf alf, SparseMatrix a) {
    this.alf = alf;
    this.a = a;
    double matrixBytes = (double) (a.values().byteSize() + a.columns().byteSize());
    double rowBytes = matrixBytes / (double) a.rows().rows() + 2 * Double.BYTES;
    rowsPerBlock = (long) Math.ceil(BLOCK_BYTES / rowBytes);
    x = alf.allocate(JAVA_DOUBLE, a.rows().rows());
    residual = alf.allocate(JAVA_DOUBLE, a.rows().rows());
    direction = alf.allocate(JAVA_DOUBLE, a.rows().rows());
    product = alf.allocate(JAVA_DOUBLE, a.rows().rows());
  }

  /** Starts from x = 0, and returns the norm of the residual. */
  public double start(MemorySegment b) {
    squaredResidual =
        dot(
            alf.task(Kernels::start)
                .in(b, JAVA_DOUBLE)
                .out(x, JAVA_DOUBLE)
                .out(residual, JAVA_DOUBLE)
                .out(direction, JAVA_DOUBLE));
    return Math.sqrt(squaredResidual);
  }

  /** Improves x, unless it is exact, and returns the norm of the residual. */
  public double step() {
    if (squaredResidual == 0) {
      return 0;
    }
    double curvature =
        dot(
            alf.task(Kernels::multiply)
                .in(a.rows(), a.values(), JAVA_DOUBLE)
                .in(a.rows(), a.columns(), JAVA_INT)
                .shared(direction)
                .out(product, JAVA_DOUBLE)
                .grain(rowsPerBlock));
    double alpha = squaredResidual / curvature;
    double next =
        dot(
            alf.task(Kernels::correct)
                .in(product, JAVA_DOUBLE)
                .inOut(residual, JAVA_DOUBLE)
                .parameter(alpha));
    alf.task(Kernels::advance)
        .in(residual, JAVA_DOUBLE)
        .inOut(x, JAVA_DOUBLE)
        .inOut(direction, JAVA_DOUBLE)
        .parameter(alpha)
        .parameter(next / squaredResidual)
        .submit()
        .await();
    squaredResidual = next;
    return Math.sqrt(next);
  }

  /** The present x, which the next step changes. */
  public MemorySegment solution() {
    return x.asReadOnly();
  }

  private static double dot(TaskBuilder task) {
    return task.reduce(DOT).submit().result(DOT);
  }
}
