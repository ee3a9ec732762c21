package dev.roadrunner.samples.kmeans;

import static dev.roadrunner.samples.kmeans.Points.COORDINATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roadrunner.alf.Mode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

class KmeansSampleTest {
  @TempDir Path folder;

  /** All that a run prints, but for its time. */
  private static String run(int exitCode, String options, Path... file) {
    var text = new StringWriter();
    var writer = new PrintWriter(text, true);
    String[] arguments =
        Stream.concat(Stream.of(options.split(" ", -1)), Stream.of(file).map(Path::toString))
            .toArray(String[]::new);
    int code = new CommandLine(new KmeansSample()).setOut(writer).setErr(writer).execute(arguments);
    assertThat(code).as(text.toString()).isEqualTo(exitCode);
    return text.toString().replaceAll("seconds=\\S+ |\\d+% done\\R", "");
  }

  private Path file(float... values) throws IOException {
    byte[] bytes = new byte[values.length * Float.BYTES];
    MemorySegment.copy(
        values, 0, MemorySegment.ofArray(bytes), COORDINATE.withByteAlignment(1), 0, values.length);
    return Files.write(folder.resolve("points.f32"), bytes);
  }

  @Test
  void findsTwoObviousClusters() throws IOException {
    assertThat(run(0, "--dimensions 2 --k 2", file(0, 0, 100, 50, 0, 2, 102, 50, 104, 50)))
        .contains("2 points around [0.0, 1.0]", "3 points around [102.0, 50.0]")
        .contains("points=5 dimensions=2 k=2 empty=0 inertia=10.0", "converged=true verified=true");
  }

  @Test
  void givesTheSameBitsOnAnyPoolAndInAnyMode() {
    Set<String> outputs = new HashSet<>();
    for (Mode mode : Mode.values()) {
      for (String spes : List.of("1", "5")) {
        String pool = " --mode " + mode + " --spes " + spes;
        outputs.add(run(0, "--points 3001 --dimensions 11 --k 19 --iterations 3" + pool));
      }
    }
    assertThat(outputs).singleElement().asString().contains("verified=true");
  }

  @Test
  void reportsEmptyClustersWhenPointsRepeat() throws IOException {
    assertThat(run(0, "--dimensions 1 --k 4", file(7, 7, 3, 7)))
        .contains("3 points around [7.0]", "1 points around [3.0]", "empty=2 inertia=0.0")
        .doesNotContain("NaN");
  }

  @Test
  void saysWhenItStoppedEarly() {
    assertThat(run(0, "--points 100 --k 2 --iterations 1"))
        .contains("iterations=1 converged=false verified=true");
  }

  @Test
  void refusesBadFiles() throws IOException {
    String options = "--dimensions 2 --k 1";
    assertThat(run(2, options, folder.resolve("absent"))).contains("absent does not exist");
    assertThat(run(2, options, folder)).contains("not a regular file");
    assertThat(run(2, options, file())).contains("is empty");
    assertThat(run(2, options, file(1, 2, 3))).contains("12 bytes", "no whole number of points");
    assertThat(run(2, options, file(1, 2, 3, Float.NaN, Float.NaN, 6)))
        .contains("coordinate 1 of point 1 is NaN");
    assertThat(run(2, options, file(Float.NEGATIVE_INFINITY, 2))).contains("0 is -Infinity");
    assertThat(run(2, options, file(1, 1e30f))).contains("is 1.0E30, but must be");
    assertThat(run(2, options, file(0, 1e-30f))).contains("scale them up");
  }

  @Test
  void refusesBadOptions() throws IOException {
    assertThat(run(2, "--dimensions 2 --k 3", file(1, 2, 3, 4))).contains("number of points, 2");
    assertThat(run(2, "--k 1", file(1))).contains("needs --dimensions");
    assertThat(run(2, "--dimensions 1 --points 1", file(1))).contains("no --points");
    for (String option : List.of("--k", "--dimensions", "--points", "--iterations")) {
      assertThat(run(2, option + " 0")).contains(option + " must be at least 1");
    }
    assertThat(run(2, "--k 5000")).contains("5000 centres of 16 dimensions", "local store");
    assertThat(run(2, "--k 2147483647 --dimensions 2147483647")).contains("local store");
    assertThat(run(2, "--points " + Long.MAX_VALUE)).contains("has room for");
  }
}
