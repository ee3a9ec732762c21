package dev.roadrunner.executor.check;

import java.util.stream.Stream;

/** The application's line that called the runtime. Frames are decoded only for a report. */
final class Site {
  private static final String SCHEDULE = "dev.roadrunner.executor.schedule.";
  private static final String DESCRIBE = "dev.roadrunner.executor.describe.";
  private static final String API = "dev.roadrunner.alf.";

  private final Throwable stack = new Throwable();

  @Override
  public String toString() {
    return Stream.of(stack.getStackTrace())
        .dropWhile(frame -> !isIn(frame, SCHEDULE))
        .dropWhile(frame -> isIn(frame, SCHEDULE) || isIn(frame, DESCRIBE) || isIn(frame, API))
        .findFirst()
        .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
        .orElse("an unknown line");
  }

  private static boolean isIn(StackTraceElement frame, String prefix) {
    return frame.getClassName().startsWith(prefix);
  }
}
