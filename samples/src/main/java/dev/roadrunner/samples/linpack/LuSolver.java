package dev.roadrunner.samples.linpack;

import static dev.roadrunner.samples.linpack.StripMatrix.WIDTH;

import dev.roadrunner.alf.Alf;
import java.util.function.DoubleConsumer;

/**
 * Blocked LU factorisation with row partial pivoting. It factors a panel of a few strips, applies
 * that panel to all strips on its right, and goes on to the next. As in HPL, b is carried along as
 * a last column, so no panel's L is needed again.
 *
 * <p>The memory belongs to the pool, and is freed when that is closed.
 */
public final class LuSolver {
  private final Alf alf;
  private final LinearSystem system;
  private final StripMatrix matrix;
  private final Panel panel;
  private final BackSubstitution backSubstitution;

  /** Allocates about {@link #bytesFor} bytes. */
  public LuSolver(Alf alf, LinearSystem system) {
    this.alf = alf;
    this.system = system;
    matrix = new StripMatrix(alf, system.n());
    panel = new Panel(alf, matrix);
    backSubstitution = new BackSubstitution(alf, matrix);
  }

  /** The memory for {@code n} equations, as a double because it may overflow a long. */
  public static double bytesFor(int n) {
    double side = (double) n + WIDTH;
    return side * (side + Tile.MAX_DEPTH) * Double.BYTES;
  }

  /** Generates the matrix. Each {@link #solve} destroys it, and so needs a call of this first. */
  public void generate() {
    matrix.generate(alf, system.entries());
  }

  /**
   * Returns x, with the same bits on any pool, in any mode and for any width of vector.
   *
   * @param progress is told after each panel what share of the work is done
   * @throws ArithmeticException if the matrix is singular
   */
  public double[] solve(DoubleConsumer progress) {
    int strips = matrix.strips();
    for (int first = 0; first < strips; first += Panel.STRIPS) {
      int end = Math.min(first + Panel.STRIPS, strips);
      panel.factor(first, end);
      if (end < strips) {
        panel.applyTo(end, strips);
      }
      progress.accept(1 - Math.pow(1 - (double) end / strips, 3));
    }
    return backSubstitution.solve();
  }
}
