package dev.roadrunner.samples.cg;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.Ragged;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class CgTest {
  private static String run(int exitCode, String... arguments) {
    var text = new StringWriter();
    var writer = new PrintWriter(text, true);
    assertThat(new CommandLine(new CgSample()).setOut(writer).setErr(writer).execute(arguments))
        .isEqualTo(exitCode);
    return text.toString().lines().toList().getLast().replaceAll("seconds=\\S+ ", "");
  }

  @Test
  void givesTheSameBitsOnAnyPoolAndInAnyMode() {
    Set<String> lines = new HashSet<>();
    for (Mode mode : Mode.values()) {
      for (String spes : List.of("1", "5")) {
        lines.add(run(0, "--n", "37", "--mode", mode.name(), "--spes", spes));
      }
    }
    assertThat(lines).singleElement().asString().contains("n=37 nonzeros=6697", "verified=true");
  }

  @Test
  void solvesTheSmallestGrids() {
    for (int n = 1; n <= 5; n++) {
      assertThat(run(0, "--n", "" + n)).endsWith("verified=true");
    }
  }

  @Test
  void refusesABadSize() {
    assertThat(run(2, "--n", "0")).isEqualTo("cg: n must be from 1 to 20000, but is 0");
    assertThat(run(2, "--n", "50000")).contains("but is 50000");
  }

  @Test
  void theMatrixIsTheFivePointStencil() {
    try (Alf alf = Alf.open()) {
      SparseMatrix a = new Poisson(2).matrix(alf);
      assertThat(a.rows().starts().toArray(JAVA_INT)).containsExactly(0, 3, 6, 9, 12);
      assertThat(a.columns().toArray(JAVA_INT)).containsExactly(0, 1, 2, 0, 1, 3, 0, 2, 3, 1, 2, 3);
      assertThat(a.values().toArray(JAVA_DOUBLE))
          .containsExactly(4, -1, -1, -1, 4, -1, -1, 4, -1, -1, -1, 4);
    }
  }

  @Test
  void theCheckNoticesOneWrongValue() {
    var problem = new Poisson(1);
    assertThat(problem.error(MemorySegment.ofArray(new double[] {1 / 16.0}))).isZero();
    assertThat(problem.error(MemorySegment.ofArray(new double[] {0}))).isOne();
    assertThat(problem.error(MemorySegment.ofArray(new double[] {Double.NaN}))).isNaN();
  }

  /** An arrow: a full first row and column, and a diagonal. That row exceeds the local store. */
  @Test
  void solvesAMatrixWithVeryUnevenRows() {
    int n = 30_000;
    int[] starts = IntStream.rangeClosed(0, n).map(i -> i == 0 ? 0 : n + 2 * (i - 1)).toArray();
    int[] columns = new int[starts[n]];
    double[] values = new double[starts[n]];
    double[] b = new double[n];
    values[0] = n;
    b[0] = 2 * n - 1;
    for (int i = 1; i < n; i++) {
      columns[i] = i;
      values[i] = 1;
      values[starts[i]] = 1;
      columns[starts[i] + 1] = i;
      values[starts[i] + 1] = 2;
      b[i] = 3;
    }
    Ragged rows = Ragged.of(MemorySegment.ofArray(starts), JAVA_INT);
    var a = new SparseMatrix(rows, MemorySegment.ofArray(values), MemorySegment.ofArray(columns));
    for (Mode mode : Mode.values()) {
      try (Alf alf = Alf.builder().mode(mode).open()) {
        var solver = new ConjugateGradients(alf, a);
        solver.start(MemorySegment.ofArray(b));
        for (int step = 0; step < 6; step++) {
          solver.step();
        }
        for (double x : solver.solution().toArray(JAVA_DOUBLE)) {
          assertThat(x).isCloseTo(1, within(1e-9));
        }
      }
    }
  }
}
