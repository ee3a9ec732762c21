package dev.roadrunner.samples.linpack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roadrunner.samples.Samples;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinpackSampleTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @ParameterizedTest
  @ValueSource(
      strings = {"--n 1", "--n 211 --warm-up 0.05", "--n 211 --warm-up 0 --mode staged --spes 5"})
  void endsWithTheRateAndTheResidual(String options) {
    assertThat(run(options)).isZero();

    assertThat(out.toString().lines().toList().getLast())
        .matches("n=\\d+ seconds=[\\d.]+ gflops=[\\d.e+-]+ residual=[\\d.e+-]+ verified=true");
  }

  @ParameterizedTest
  @CsvSource({
    "--n 0, n must be at least 1",
    "--n -5, n must be at least 1",
    "--n 5000000, GB of memory",
    "--n 2147483647, GB of memory",
    "--n 99999999999, Invalid value for option '--n'",
    "--warm-up -1, --warm-up must be 0 or more",
    "--warm-up NaN, --warm-up must be 0 or more",
  })
  void refusesBadInputBeforeAnyWork(String options, String complaint) {
    assertThat(run(options)).isEqualTo(2);

    assertThat(err.toString()).contains(complaint);
    assertThat(out.toString()).isEmpty();
  }

  @Test
  void explainsItsOptions() {
    assertThat(run("--help")).isZero();

    assertThat(out.toString()).contains("--n=", "--warm-up=", "--mode=");
  }

  private int run(String options) {
    return Samples.commandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute(("linpack " + options).split(" "));
  }
}
