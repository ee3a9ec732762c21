package dev.roadrunner.dacs.trace;

import java.io.IOException;

/** The bytes are not a trace, are a damaged one, or need a later release. */
public final class TraceFormatException extends IOException {
  private static final long serialVersionUID = 1;

  /** Makes an exception whose message is one line, to follow the file's name. */
  public TraceFormatException(String message) {
    super(message);
  }
}
