package dev.roadrunner.samples.blur;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.Task;
import java.awt.color.ColorSpace;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlurTest {
  @ParameterizedTest
  @CsvSource({
    "131, 77, 3, false, 8, 2",
    "131, 77, 3, true, 8, 5.5",
    "64, 64, 1, true, 16, 0.6",
    "40, 30, 3, true, 16, 250",
    "1100, 3, 3, true, 16, 250",
    "3, 1100, 3, true, 16, 250",
    "1, 1, 3, true, 8, 3",
    "1, 3000, 1, false, 16, 4",
    "150000, 1, 1, false, 8, 1",
    "20, 20, 3, false, 8, 1e-300",
  })
  void modesAgreeWithEachOtherAndWithThePlainComputation(
      int width, int height, int colours, boolean hasAlpha, int bits, double sigma) {
    Picture source = noise(blank(width, height, colours, hasAlpha, bits));

    Picture fast = blur(source, sigma, Mode.FAST);
    Picture staged = blur(source, sigma, Mode.STAGED);

    assertThat(SpotCheck.maxError(source, fast, sigma)).isLessThan(0.6);
    assertThat(samples(staged)).isEqualTo(samples(fast));
  }

  @Test
  void aPointSpreadsIntoTheNormalDensity() {
    Picture point = blank(41, 41, 1, false, 16);
    point.raster().setSample(20, 20, 0, 65_535);

    Picture blurred = blur(point, 2, Mode.FAST);

    // 65535 / (2 pi sigma^2) * exp(-(dx^2 + dy^2) / (2 sigma^2))
    assertThat(blurred.raster().getPixels(20, 20, 3, 2, new int[6]))
        .containsExactly(2608, 2301, 1582, 2301, 2031, 1396);
  }

  @Test
  void whiteStaysWhiteUpToTheEdges() {
    Picture white = blank(50, 9, 3, true, 16);
    white.grid().data().fill((byte) -1);

    assertThat(samples(blur(white, Blur.MAX_SIGMA, Mode.FAST))).containsOnly(65_535);
  }

  @Test
  void theColourOfClearPixelsDoesNotBleed() {
    Picture source = blank(2, 1, 3, true, 8);
    source.raster().setPixels(0, 0, 2, 1, new int[] {200, 0, 10, 255, 0, 255, 0, 0});

    assertThat(samples(blur(source, 1, Mode.FAST)))
        .containsExactly(200, 0, 10, 178, 200, 0, 10, 77);
  }

  @ParameterizedTest
  @CsvSource({"0, 0", "99, 0", "0, 59", "99, 59", "49, 0", "49, 29"})
  void theSpotCheckNoticesOneWrongSample(int x, int y) {
    Picture source = noise(blank(100, 60, 3, false, 8));
    Picture blurred = blur(source, 2, Mode.FAST);

    blurred.raster().setSample(x, y, 2, blurred.raster().getSample(x, y, 2) + 2);

    assertThat(SpotCheck.maxError(source, blurred, 2)).isGreaterThan(SpotCheck.TOLERANCE);
  }

  static Picture blank(int width, int height, int colours, boolean hasAlpha, int bits) {
    var space = ColorSpace.getInstance(colours == 1 ? ColorSpace.CS_GRAY : ColorSpace.CS_sRGB);
    return new Picture(width, height, space, hasAlpha, bits);
  }

  static Picture noise(Picture picture) {
    int levels = 1 << picture.format().bits();
    int[] samples = new Random(1).ints(samples(picture).length, 0, levels).toArray();
    picture.raster().setPixels(0, 0, picture.width(), picture.height(), samples);
    return picture;
  }

  static int[] samples(Picture picture) {
    return picture.raster().getPixels(0, 0, picture.width(), picture.height(), (int[]) null);
  }

  static Picture blur(Picture source, double sigma, Mode mode) {
    try (Alf alf = Alf.builder().mode(mode).open()) {
      return Blur.apply(alf, source, sigma, Task::await);
    }
  }
}
