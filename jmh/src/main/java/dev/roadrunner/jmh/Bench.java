package dev.roadrunner.jmh;

import java.io.IOException;

/** Runs one benchmark by name. */
public final class Bench {
  private Bench() {}

  /** Passes the arguments to JMH. */
  public static void main(String[] args) throws IOException {
    org.openjdk.jmh.Main.main(args);
  }
}
