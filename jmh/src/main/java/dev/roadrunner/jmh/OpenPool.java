package dev.roadrunner.jmh;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** A pool with default settings, in each mode. */
@State(Scope.Benchmark)
public class OpenPool {
  @Param({"FAST", "STAGED"})
  Mode mode;

  Alf alf;

  /** For JMH. */
  public OpenPool() {}

  /** Opens the pool. */
  @Setup
  public void open() {
    alf = Alf.builder().mode(mode).open();
  }

  /** Closes it. */
  @TearDown
  public void close() {
    alf.close();
  }
}
