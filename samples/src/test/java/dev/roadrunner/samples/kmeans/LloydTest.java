package dev.roadrunner.samples.kmeans;

import static dev.roadrunner.samples.kmeans.Points.COORDINATE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Mode;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LloydTest {
  private static Points blobs(Alf alf, int count, int dimensions) {
    var points = new Points(alf.allocate(COORDINATE, (long) count * dimensions), dimensions);
    new Blobs(5, count).fill(alf, points).await();
    return points;
  }

  private static boolean agreesWithPlainLoop(Lloyd lloyd, Points points, int k) {
    float[][] centres = Seeding.centres(points, k, 1);
    return Recount.confirms(points, centres, lloyd.assign(points, centres), _ -> {});
  }

  @Test
  void agreesWithAPlainLoopOnAwkwardSizes() {
    try (Alf alf = Alf.open()) {
      for (int dimensions : new int[] {1, 7, 8, 17}) {
        for (int k : new int[] {1, 15, 16, 33}) {
          for (int count : new int[] {k, 1025, 1027}) {
            var lloyd = new Lloyd(alf, k, dimensions);
            assertThat(agreesWithPlainLoop(lloyd, blobs(alf, count, dimensions), k))
                .as("%d points, %d dimensions, k = %d", count, dimensions, k)
                .isTrue();
          }
        }
      }
    }
  }

  @Test
  void theMostCentresThatAreAcceptedDoFit() {
    try (Alf alf = Alf.builder().mode(Mode.STAGED).open()) {
      int k = 1;
      while (fits(alf, k + 1)) {
        k++;
      }
      assertThat(k).isGreaterThan(30);
      assertThat(agreesWithPlainLoop(new Lloyd(alf, k, 501), blobs(alf, 50, 501), k)).isTrue();
    }
  }

  private static boolean fits(Alf alf, int k) {
    try {
      var _ = new Lloyd(alf, k, 501);
      return true;
    } catch (IllegalArgumentException tooMany) {
      return false;
    }
  }

  @Test
  void theCheckNoticesAnyWrongTotal() {
    try (Alf alf = Alf.open()) {
      Points points = blobs(alf, 100, 2);
      float[][] centres = Seeding.centres(points, 3, 1);
      var lloyd = new Lloyd(alf, 3, 2);
      for (int i = 0; i < 3 * Clusters.rowLength(2); i++) {
        Clusters found = lloyd.assign(points, centres);
        found.totals().setAtIndex(JAVA_DOUBLE, i, found.totals().getAtIndex(JAVA_DOUBLE, i) + 1);
        assertThat(Recount.confirms(points, centres, found, _ -> {})).isFalse();
      }
    }
  }

  @Test
  void aTemporaryFileMayPassTwoGigabytesAndIsDeleted() throws IOException {
    List<Path> before = temporaryFiles();
    long count = (1L << 29) + 3;
    try (Arena arena = Arena.ofShared()) {
      Points points = PointFile.temporary(count, 1, arena);
      points.data().setAtIndex(COORDINATE, count - 1, 5);
      assertThat(points.count()).isEqualTo(count);
      assertThat(points.get(count - 1)).containsExactly(5);
    }
    assertThat(temporaryFiles()).isSubsetOf(before);
  }

  private static List<Path> temporaryFiles() throws IOException {
    try (Stream<Path> files = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
      return files.filter(file -> file.toString().endsWith(".f32")).toList();
    }
  }
}
