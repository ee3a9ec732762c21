package dev.roadrunner.samples.ep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roadrunner.alf.Mode;
import dev.roadrunner.samples.Samples;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class EpSampleTest {
  private static String lastLine(String... arguments) {
    StringWriter out = new StringWriter();
    assertThat(Samples.commandLine().setOut(new PrintWriter(out)).execute(arguments)).isZero();
    return out.toString().lines().toList().getLast();
  }

  @Test
  void classSHasThePublishedValuesAndTheSameBitsOnAnyPool() {
    Set<String> lines = new HashSet<>();
    for (Mode mode : Mode.values()) {
      for (String spes : List.of("1", "5")) {
        lines.add(
            lastLine("ep", "--mode", mode.name(), "--spes", spes).replaceAll("seconds=\\S+", ""));
      }
    }
    assertThat(lines)
        .singleElement()
        .asString()
        .contains("sx=-3.2478346520", "sy=-6.958407078", "pairs=13176389", "verified=true");
  }

  @Test
  void classWVerifies() {
    assertThat(lastLine("ep", "--class", "w")).contains("pairs=26354769", "verified=true");
  }

  @Test
  void aWrongResultIsRejected() {
    EpSample.Size size = EpSample.Size.S;
    assertThat(size.accepts(size.sx * (1 + 1e-7), size.sy, size.pairs)).isFalse();
    assertThat(size.accepts(size.sx, Double.NaN, size.pairs)).isFalse();
    assertThat(size.accepts(size.sx, size.sy, size.pairs - 1)).isFalse();
  }

  @Test
  void badUseExitsWithTwo() {
    StringWriter err = new StringWriter();
    var command = Samples.commandLine().setErr(new PrintWriter(err, true));
    assertThat(command.execute("ep", "--spes", "0")).isEqualTo(2);
    assertThat(err.toString())
        .isEqualToIgnoringNewLines("ep: spes must be from 1 to 4096, but is 0");
  }
}
