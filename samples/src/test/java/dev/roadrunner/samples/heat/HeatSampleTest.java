package dev.roadrunner.samples.heat;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.samples.Samples;
import java.awt.Color;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeatSampleTest {
  @ParameterizedTest
  @ValueSource(strings = {"1", "7", "301"})
  void theModeDecaysAsTheoryHasItInEveryMode(String n, @TempDir Path folder) throws IOException {
    Path png = folder.resolve("plate.png");
    Set<String> results = new HashSet<>();
    for (Mode mode : Mode.values()) {
      StringWriter out = new StringWriter();
      String[] arguments = {
        "heat",
        "--n",
        n,
        "--steps",
        "3",
        "--waves",
        "1",
        "--mode",
        mode.name(),
        "--png",
        png.toString()
      };
      assertThat(Samples.commandLine().setOut(new PrintWriter(out)).execute(arguments)).isZero();
      results.add(out.toString().replaceAll("seconds=\\S+", ""));
    }
    assertThat(results).singleElement().asString().contains("verified=true");
    int middle = Integer.parseInt(n) / 2;
    Color centre = new Color(ImageIO.read(png.toFile()).getRGB(middle, middle));
    assertThat(centre.getRed()).isGreaterThan(centre.getBlue());
  }

  @Test
  void theAmplitudeFollowsTheContinuousEquationAndOneStepTooFewShows() {
    SineMode mode = new SineMode(199, 1);
    double time = 500 * Diffusion.RATE / (200 * 200);
    assertThat(mode.amplitude(500))
        .isCloseTo(Math.exp(-2 * Math.PI * Math.PI * time), within(1e-5));
    try (Alf alf = Alf.open()) {
      Grid from = Grid.of(alf.allocate(JAVA_DOUBLE, 199 * 199), JAVA_DOUBLE, 199, 199);
      Grid to = Grid.of(alf.allocate(JAVA_DOUBLE, 199 * 199), JAVA_DOUBLE, 199, 199);
      mode.fill(alf, from);
      Diffusion.submit(alf, from, to, 500).await();
      assertThat(mode.error(alf, to, mode.amplitude(500))).isLessThan(1e-13);
      assertThat(mode.error(alf, to, mode.amplitude(501))).isGreaterThan(1e-5);
    }
  }
}
