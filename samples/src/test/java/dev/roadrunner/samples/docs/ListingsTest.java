package dev.roadrunner.samples.docs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Keeps the documents' Java listings true. */
class ListingsTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern LISTING = Pattern.compile("```java\\R(.*?)```", Pattern.DOTALL);

  private static List<String> listings(Path page) throws IOException {
    return LISTING.matcher(Files.readString(page)).results().map(match -> match.group(1)).toList();
  }

  private static String library() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(entry -> entry.matches(".*(dacs-api|alf-api|spe-executor).*"))
        .collect(Collectors.joining(File.pathSeparator));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--class-path", "--module-path"})
  void theReadmeProgramRunsWithNoFlagAndNoWarning(String path, @TempDir Path folder)
      throws Exception {
    Path source = folder.resolve("Roots.java");
    Files.writeString(source, listings(ROOT.resolve("README.md")).getFirst());
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    command.addAll(List.of(path, library()));
    if (path.equals("--module-path")) {
      command.add("--add-modules=dev.roadrunner.executor");
    }
    command.add(source.toString());
    Process java = new ProcessBuilder(command).redirectErrorStream(true).start();
    assertThat(java.inputReader().lines()).containsExactly("12.0");
    assertThat(java.waitFor()).isZero();
  }

  @Test
  void everyListingOfTheGuidesIsPartOfATest() throws IOException {
    StringBuilder tests = new StringBuilder();
    for (Path test : filesIn(Path.of("src/test/java/dev/roadrunner/samples/docs"))) {
      tests.append(Files.readString(test).replaceAll("\\s", ""));
    }
    List<String> listings = new ArrayList<>();
    for (Path page : filesIn(ROOT.resolve("docs"))) {
      listings.addAll(page.toString().endsWith(".md") ? listings(page) : List.of());
    }
    assertThat(listings)
        .isNotEmpty()
        .allMatch(text -> tests.indexOf(text.replaceAll("\\s", "")) >= 0);
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }
}
