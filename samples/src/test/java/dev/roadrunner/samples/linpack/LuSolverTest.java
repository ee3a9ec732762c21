package dev.roadrunner.samples.linpack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Mode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LuSolverTest {
  /** Three panels, the last of them ragged. */
  private static final int N = 331;

  /** The sizes straddle the edges of strips, of panels and of a column task's blocks. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 7, 23, 24, 25, 47, 97, 143, 144, 145, 168, 288, N, 1009})
  void givesOneRightAnswerOnAnyPool(int n) {
    var system = LinearSystem.random(n);
    double[] x = solve(system, Mode.FAST, 1);

    assertThat(Residual.scaled(system, x)).matches(Residual::passes);
    for (Mode mode : Mode.values()) {
      for (int spes : new int[] {2, 7}) {
        assertThat(solve(system, mode, spes)).as("%s on %d SPEs", mode, spes).isEqualTo(x);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 16, 32})
  void givesTheSameBitsWithNarrowerVectors(int bytes, @TempDir Path folder) throws Exception {
    Path output = folder.resolve("x");
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "-XX:MaxVectorSize=" + bytes,
                "-cp",
                System.getProperty("java.class.path"),
                Child.class.getName())
            .redirectOutput(output.toFile())
            .redirectErrorStream(true)
            .start();
    try {
      assertThat(child.waitFor()).as(() -> output + " has the child's output").isZero();
    } finally {
      child.destroyForcibly();
    }

    assertThat(Files.readString(output)).contains(Child.answer());
  }

  @Test
  void pivotsAroundZerosOnTheDiagonal() {
    // Equation i says that 2 x[i + 101] = i + 101, with indices modulo N.
    var system =
        new LinearSystem(
            N, (row, column) -> column == N ? (row + 101) % N : column == (row + 101) % N ? 2 : 0);

    assertThat(solve(system, Mode.FAST, 2))
        .containsExactly(IntStream.range(0, N).mapToDouble(i -> i / 2.0).toArray(), within(0.0));
  }

  @Test
  void prefersALargePivotToATinyOne() {
    var system =
        new LinearSystem(
            2, (row, column) -> new double[][] {{1e-20, 1, 1}, {-1, 1, 0}}[row][column]);

    assertThat(solve(system, Mode.FAST, 2)).containsExactly(new double[] {1, 1}, within(1e-15));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 24, 150, N - 1})
  void refusesASingularMatrix(int empty) {
    LinearSystem.Entries random = LinearSystem.random(N).entries();
    var system = new LinearSystem(N, (row, column) -> column == empty ? 0 : random.at(row, column));

    assertThatExceptionOfType(ArithmeticException.class)
        .isThrownBy(() -> solve(system, Mode.FAST, 2))
        .withMessage("the matrix is singular: column %d has no pivot", empty);
  }

  @Test
  void solvesAgainAndReportsProgress() {
    try (Alf alf = Alf.open()) {
      var solver = new LuSolver(alf, LinearSystem.random(N));
      List<Double> shares = new ArrayList<>();
      solver.generate();
      double[] first = solver.solve(shares::add);
      solver.generate();

      assertThat(solver.solve(_ -> {})).isEqualTo(first);
      assertThat(shares).hasSize(3).isSorted().endsWith(1.0);
    }
  }

  @Test
  void theResidualFollowsHplsFormula() {
    var system =
        new LinearSystem(2, (row, column) -> new double[][] {{1, -2, 3}, {-3, 4, -5}}[row][column]);

    // Ax - b is (6, -14), and the norms of A, x and b are 7, 4 and 5.
    assertThat(Residual.scaled(system, new double[] {1, -4}))
        .isEqualTo(14 / (0x1p-53 * (7 * 4 + 5) * 2));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-7, Double.NaN, Double.POSITIVE_INFINITY})
  void theResidualRejectsAWrongAnswer(double error) {
    var system = LinearSystem.random(50);
    double[] x = solve(system, Mode.FAST, 2);
    x[17] += error;

    assertThat(Residual.passes(Residual.scaled(system, x))).isFalse();
  }

  private static double[] solve(LinearSystem system, Mode mode, int spes) {
    try (Alf alf = Alf.builder().mode(mode).spes(spes).open()) {
      var solver = new LuSolver(alf, system);
      solver.generate();
      return solver.solve(_ -> {});
    }
  }

  /** Prints an answer, in a JVM of its own. */
  static final class Child {
    static String answer() {
      return Arrays.toString(solve(LinearSystem.random(N), Mode.FAST, 2));
    }

    public static void main(String[] args) {
      System.out.println(answer());
    }

    private Child() {}
  }
}
