package dev.roadrunner.samples.linpack;

import static dev.roadrunner.samples.linpack.StripMatrix.ROW;
import static dev.roadrunner.samples.linpack.StripMatrix.WIDTH;
import static dev.roadrunner.samples.linpack.Tile.MAX_DEPTH;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.Mode;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kernel gives the very bits of a plain loop, and changes nothing else. */
@ParameterizedClass
@EnumSource(Mode.class)
class KernelsTest {
  private final Random random = new Random(1);
  private final Alf alf;

  KernelsTest(Mode mode) {
    alf = Alf.builder().mode(mode).spes(3).open();
  }

  @AfterEach
  void close() {
    alf.close();
  }

  @ParameterizedTest
  @CsvSource({"1, 24, 24", "2, 72, 96", "3, 144, 216"})
  void updateAddsTheProduct(int strips, int depth, int rows) {
    double[] lower = noise(rows * MAX_DEPTH);
    List<double[]> uppers = IntStream.range(0, strips).mapToObj(_ -> noise(depth * WIDTH)).toList();
    List<double[]> plain = IntStream.range(0, strips).mapToObj(_ -> noise(rows * WIDTH)).toList();
    List<MemorySegment> targets = plain.stream().map(this::copy).toList();

    UpdateKernel.submit(alf, copy(lower), uppers.stream().map(this::copy).toList(), targets)
        .await();

    for (int strip = 0; strip < strips; strip++) {
      for (int row = 0; row < rows; row++) {
        for (int k = 0; k < depth; k++) {
          addRow(lower[row * MAX_DEPTH + k], uppers.get(strip), k, plain.get(strip), row, 0);
        }
      }
      assertThat(targets.get(strip).toArray(JAVA_DOUBLE)).isEqualTo(plain.get(strip));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {24, 144})
  void upperSubstitutesForwards(int depth) {
    int strips = 3;
    int height = 200;
    int top = 48;
    double[] lower = noise(depth * MAX_DEPTH);
    double[] plain = noise(strips * height * WIDTH);
    MemorySegment data = copy(plain);

    UpperKernel.submit(alf, copy(lower), Grid.of(data, ROW, strips, height).sub(1, top, 2, depth))
        .await();

    for (int first = height + top; first < strips * height; first += height) {
      for (int row = 0; row < depth; row++) {
        for (int k = 0; k < row; k++) {
          addRow(lower[row * MAX_DEPTH + k], plain, first + k, plain, first + row, 0);
        }
      }
    }
    assertThat(data.toArray(JAVA_DOUBLE)).isEqualTo(plain);
  }

  /** With little below the top, pivots repeat and chain; with nothing, the second list is empty. */
  @ParameterizedTest
  @CsvSource({"24, 0", "24, 3", "144, 0", "144, 20", "144, 500"})
  void swapExchangesRowsInTurn(int depth, int below) {
    int strips = 11;
    int top = 24;
    int height = top + depth + below;
    int[] pivots = IntStream.range(0, depth).map(i -> random.nextInt(i, depth + below)).toArray();
    double[] plain = noise(strips * height * WIDTH);
    MemorySegment data = copy(plain);

    SwapKernel.submit(
            alf, pivots, Grid.of(data, ROW, strips, height).sub(1, top, strips - 1, depth))
        .await();

    for (int first = height + top; first < strips * height; first += height) {
      for (int i = 0; i < depth * WIDTH; i++) {
        int other = (first + pivots[i / WIDTH]) * WIDTH + i % WIDTH;
        double held = plain[first * WIDTH + i];
        plain[first * WIDTH + i] = plain[other];
        plain[other] = held;
      }
    }
    assertThat(data.toArray(JAVA_DOUBLE)).isEqualTo(plain);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 3, 7, 8, 15, 22})
  void columnEliminatesAndFindsTheNextPivot(int column) {
    int rows = 2500;
    double[] pivotRow = noise(WIDTH);
    double[] plain = noise(rows * WIDTH);
    MemorySegment data = copy(plain);

    int pivot = ColumnKernel.eliminate(alf, column, copy(pivotRow), data);

    int best = 0;
    for (int row = 0; row < rows; row++) {
      plain[row * WIDTH + column] *= -1 / pivotRow[column];
      addRow(plain[row * WIDTH + column], pivotRow, 0, plain, row, column + 1);
      if (Math.abs(plain[row * WIDTH + column + 1]) > Math.abs(plain[best * WIDTH + column + 1])) {
        best = row;
      }
    }
    assertThat(data.toArray(JAVA_DOUBLE)).isEqualTo(plain);
    assertThat(pivot).isEqualTo(best);
  }

  @Test
  void theFirstOfEqualPivotsWins() {
    double[] rows = noise(5000 * WIDTH);
    rows[1500 * WIDTH] = -7;
    rows[1501 * WIDTH] = 7;
    rows[4000 * WIDTH] = 7;

    assertThat(ColumnKernel.firstPivot(alf, copy(rows))).isEqualTo(1500);
  }

  private static void addRow(
      double factor, double[] source, int from, double[] target, int to, int left) {
    for (int j = left; j < WIDTH; j++) {
      target[to * WIDTH + j] = Math.fma(factor, source[from * WIDTH + j], target[to * WIDTH + j]);
    }
  }

  private double[] noise(int count) {
    return random.doubles(count, -1, 1).toArray();
  }

  private MemorySegment copy(double[] values) {
    return alf.allocate(JAVA_DOUBLE, values.length).copyFrom(MemorySegment.ofArray(values));
  }
}
