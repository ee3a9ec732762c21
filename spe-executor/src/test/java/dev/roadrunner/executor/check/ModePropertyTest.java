package dev.roadrunner.executor.check;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.CheckException;
import dev.roadrunner.alf.TaskFailedException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ModePropertyTest {
  /** Forgets to write its output, and does not ask for any mode. */
  static final class Forgetful {
    private Forgetful() {}

    public static void main(String[] args) {
      try (Alf alf = Alf.open()) {
        alf.task(_ -> {}).out(alf.allocate(JAVA_LONG, 100), JAVA_LONG).submit().await();
        System.out.println("passed");
      } catch (TaskFailedException e) {
        System.out.println(e.getCause());
      }
    }
  }

  private static String run(String option) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classes = System.getProperty("java.class.path");
    Process child =
        new ProcessBuilder(java, option, "-cp", classes, Forgetful.class.getName())
            .redirectErrorStream(true)
            .start();
    String output = String.join("\n", child.inputReader().lines().toList());
    assertThat(child.waitFor()).isZero();
    return output;
  }

  @Test
  void thePropertyChecksAnUnchangedProgram() throws Exception {
    assertThat(run("-Dunrelated=1")).isEqualTo("passed");
    assertThat(run("-Droadrunner.mode=checked"))
        .startsWith(CheckException.class.getName() + ": unwritten output: block 0 ");
  }
}
