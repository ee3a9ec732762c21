package dev.roadrunner.samples.blur;

import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Blurs a lattice of pixels, corners and edges included, in plain doubles and without the pool. */
final class SpotCheck {
  /** In sample levels: half of one for rounding, and the rest for the kernels' floats. */
  static final double TOLERANCE = 1;

  private static final int LINES = 9;

  private SpotCheck() {}

  /** The greatest difference, in sample levels, between {@code blurred} and the exact values. */
  static double maxError(Picture source, Picture blurred, double sigma) {
    PixelFormat format = source.format();
    int radius = Gaussian.radius(sigma);
    double[] bell =
        IntStream.rangeClosed(-radius, radius)
            .mapToDouble(offset -> Math.exp(-0.5 * (offset / sigma) * (offset / sigma)))
            .toArray();
    double worst = 0;
    for (int x : spread(source.width())) {
      Map<Integer, double[]> rowMeans = new HashMap<>();
      IntFunction<double[]> rowMean =
          y ->
              rowMeans.computeIfAbsent(
                  y, _ -> mean(bell, x, source.width(), at -> premultiplied(source, at, y)));
      for (int y : spread(source.height())) {
        double[] exact = mean(bell, y, source.height(), rowMean);
        double[] actual = blurred.raster().getPixel(x, y, new double[format.channels()]);
        worst = Math.max(worst, error(format, exact, actual));
      }
    }
    return worst;
  }

  private static double error(PixelFormat format, double[] exact, double[] actual) {
    int alpha = format.colours();
    double opacity = format.hasAlpha() ? exact[alpha] : 1;
    double error = format.hasAlpha() ? Math.abs(actual[alpha] - opacity) : 0;
    boolean visible = !format.hasAlpha() || actual[alpha] > 0;
    for (int colour = 0; visible && colour < format.colours(); colour++) {
      error = Math.max(error, Math.abs(actual[colour] - exact[colour] / opacity));
    }
    return error;
  }

  private static int[] spread(int extent) {
    return IntStream.range(0, LINES)
        .map(line -> (int) ((extent - 1L) * line / (LINES - 1)))
        .distinct()
        .toArray();
  }

  /** The weighted mean of a line's pixels around {@code centre}, with the line's ends repeated. */
  private static double[] mean(double[] bell, int centre, int extent, IntFunction<double[]> line) {
    double[] sums = new double[line.apply(centre).length];
    double total = 0;
    for (int i = 0; i < bell.length; i++) {
      double[] pixel = line.apply(Math.clamp((long) centre + i - bell.length / 2, 0, extent - 1));
      for (int channel = 0; channel < sums.length; channel++) {
        sums[channel] += bell[i] * pixel[channel];
      }
      total += bell[i];
    }
    for (int channel = 0; channel < sums.length; channel++) {
      sums[channel] /= total;
    }
    return sums;
  }

  private static double[] premultiplied(Picture picture, int x, int y) {
    PixelFormat format = picture.format();
    double[] pixel = picture.raster().getPixel(x, y, new double[format.channels()]);
    for (int colour = 0; format.hasAlpha() && colour < format.colours(); colour++) {
      pixel[colour] *= pixel[format.colours()];
    }
    return pixel;
  }
}
