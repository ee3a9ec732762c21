package dev.roadrunner.samples.linpack;

/** HPL's test of an answer. It runs on the host, and shares no code with the solver. */
public final class Residual {
  private static final double LIMIT = 16;
  private static final double EPSILON = 0x1p-53;

  private Residual() {}

  /** Whether an answer with this scaled residual is right. NaN is not. */
  public static boolean passes(double scaled) {
    return scaled < LIMIT;
  }

  /** ‖Ax − b‖ / (ε (‖A‖ ‖x‖ + ‖b‖) n) in the infinity norm; NaN if {@code x} is not finite. */
  public static double scaled(LinearSystem system, double[] x) {
    int n = system.n();
    double error = 0;
    double normA = 0;
    double normX = 0;
    double normB = 0;
    for (int row = 0; row < n; row++) {
      double product = 0;
      double magnitude = 0;
      for (int column = 0; column < n; column++) {
        double entry = system.entries().at(row, column);
        product += entry * x[column];
        magnitude += Math.abs(entry);
      }
      double b = system.entries().at(row, n);
      error = Math.max(error, Math.abs(product - b));
      normA = Math.max(normA, magnitude);
      normX = Math.max(normX, Math.abs(x[row]));
      normB = Math.max(normB, Math.abs(b));
    }
    return error == 0 ? 0 : error / (EPSILON * (normA * normX + normB) * n);
  }
}
