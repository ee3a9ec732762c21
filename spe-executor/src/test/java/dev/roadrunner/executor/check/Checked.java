package dev.roadrunner.executor.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.CheckException;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.TaskFailedException;

/** Pools, kernels and reports that the checker's tests share. */
final class Checked {
  static final SpeKernel NOTHING = _ -> {};
  static final SpeKernel FILL = block -> block.out(0).fill((byte) 1);

  private Checked() {}

  static Alf open(int spes) {
    return Alf.builder().mode(Mode.CHECKED).spes(spes).open();
  }

  /** The line after the caller's, as a report gives it. */
  static String nextLine() {
    StackTraceElement caller = new Throwable().getStackTrace()[1];
    return caller.getFileName() + ":" + (caller.getLineNumber() + 1);
  }

  /** The report that a task fails with. */
  static String report(Task task) {
    TaskFailedException failure = catchThrowableOfType(TaskFailedException.class, task::await);
    assertThat(failure).hasCauseInstanceOf(CheckException.class);
    return failure.getCause().getMessage();
  }
}
