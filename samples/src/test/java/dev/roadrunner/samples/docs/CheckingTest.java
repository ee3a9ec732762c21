package dev.roadrunner.samples.docs;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.CheckException;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.SpeKernel;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The listing of the page on checking. */
class CheckingTest {
  private final SpeKernel fill = block -> block.out(0).fill((byte) 0);
  private final SpeKernel scale = _ -> {};

  private void forgetADependency() {
    try (Alf alf = Alf.builder().mode(Mode.CHECKED).open()) {
      MemorySegment x = alf.allocate(JAVA_DOUBLE, 1000);
      alf.task(fill).named("fill").out(x, JAVA_DOUBLE).submit();
      alf.task(scale).named("scale").inOut(x, JAVA_DOUBLE).submit(); // lacks after(...)
    }
  }

  @Test
  void theReportIsAsThePageShowsIt() throws IOException {
    String report =
        catchThrowableOfType(CheckException.class, this::forgetADependency).getMessage();
    String page = Files.readString(Path.of("../docs/checking.md"));
    assertThat(withoutLines(page)).contains(withoutLines(report));
  }

  private static String withoutLines(String text) {
    return text.replaceAll("\\w+\\.java:\\d+|\\s", "");
  }
}
