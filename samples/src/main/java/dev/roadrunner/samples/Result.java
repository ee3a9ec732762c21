package dev.roadrunner.samples;

import java.util.Locale;
import java.util.StringJoiner;

/** A sample's verdict, and its closing line of {@code key=value} pairs. */
public final class Result {
  private final boolean verified;
  private final StringJoiner pairs = new StringJoiner(" ");

  /** Starts the line of a run whose check passed or not. */
  public Result(boolean verified) {
    this.verified = verified;
  }

  /** Adds a pair, with the value formatted the same way in every locale. */
  public Result with(String key, String format, Object value) {
    pairs.add(key + "=" + String.format(Locale.ROOT, format, value));
    return this;
  }

  boolean verified() {
    return verified;
  }

  @Override
  public String toString() {
    return pairs + " verified=" + verified;
  }
}
