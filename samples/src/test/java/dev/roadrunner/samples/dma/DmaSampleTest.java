package dev.roadrunner.samples.dma;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roadrunner.alf.Mode;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import picocli.CommandLine;

class DmaSampleTest {
  private static String run(int exitCode, String arguments) {
    StringWriter text = new StringWriter();
    PrintWriter writer = new PrintWriter(text, true);
    var command = new CommandLine(new DmaSample()).setOut(writer).setErr(writer);
    assertThat(command.execute(arguments.split(" ", -1))).isEqualTo(exitCode);
    return text.toString();
  }

  @ParameterizedTest
  @EnumSource(Mode.class)
  void verifiesAwkwardSizes(Mode mode) {
    assertThat(run(0, "--spes 8 --n 1 --mode " + mode)).contains("tiles=1 ", "verified=true");
    assertThat(run(0, "--spes 1 --n 4096 --mode " + mode)).contains("tiles=2 ", "verified=true");
    assertThat(run(0, "--spes 3 --n 100001 --mode " + mode)).contains("tiles=51 ", "verified=true");
  }

  @Test
  void countsWrongElements() {
    MemorySegment x = MemorySegment.ofArray(new double[] {0, 1, 2});
    MemorySegment y = MemorySegment.ofArray(new double[] {1, Double.NaN, 4});
    assertThat(DmaSample.countWrong(x, y)).isEqualTo(2);
  }

  @Test
  void refusesABadSize() {
    assertThat(run(2, "--n 0")).contains("--n must be from 1 to");
  }
}
