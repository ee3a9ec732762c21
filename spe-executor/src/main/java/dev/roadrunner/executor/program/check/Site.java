package dev.roadrunner.executor.program.check;

import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The place in the user's code from which the runtime was called. A throwable records raw frames
 * cheaply; the costly lookup of names and lines waits until someone asks.
 */
public final class Site {
  /** Stands in where stacks are not captured. */
  public static final Site UNKNOWN = new Site(null);

  /** Enough to see past a helper that issues transfers for several callers. */
  private static final int FRAMES = 3;

  private static final Pattern RUNTIME =
      Pattern.compile("dev\\.roadrunner\\.(spe|executor\\.program(\\.(check|dma|sync))?)\\.[^.]+");

  private @Nullable Throwable frames;
  private String text = "";

  private Site(@Nullable Throwable frames) {
    this.frames = frames;
  }

  /** Captures the caller's stack. */
  public static Site here() {
    return new Site(new Throwable());
  }

  /** Trades the raw frames for their text, which all calls from one place share. */
  synchronized void compact() {
    if (frames != null) {
      text =
          Arrays.stream(frames.getStackTrace())
              .dropWhile(Site::isRuntime)
              .takeWhile(frame -> !isRuntime(frame))
              .limit(FRAMES)
              .map(frame -> "\n      at " + frame)
              .collect(Collectors.joining())
              .intern();
      frames = null;
    }
  }

  private static boolean isRuntime(StackTraceElement frame) {
    return RUNTIME.matcher(frame.getClassName()).matches();
  }

  /** The innermost frames of the user's code, each on a new line. */
  @Override
  public synchronized String toString() {
    compact();
    return text;
  }
}
