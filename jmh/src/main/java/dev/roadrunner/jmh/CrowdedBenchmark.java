package dev.roadrunner.jmh;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Mode;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;

/** What it costs to have more SPEs than cores, as a TriBlade's 32 would on a laptop. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
public class CrowdedBenchmark extends Timed {
  /** Tasks that are bound by arithmetic, by memory and by scheduling. */
  public enum Work {
    COSTLY(0),
    TRIAD(1 << 25),
    SHORT_TRIAD(200_000);

    final int elements;

    Work(int elements) {
      this.elements = elements;
    }
  }

  @Param({"FAST", "STAGED"})
  Mode mode;

  @Param({"COSTLY", "TRIAD", "SHORT_TRIAD"})
  Work work;

  private final CostlyBenchmark costly = new CostlyBenchmark();
  private Alf matched;
  private Alf crowded;
  private MemorySegment a;
  private MemorySegment b;
  private MemorySegment c;

  /** For JMH. */
  public CrowdedBenchmark() {}

  /** Opens both pools; the one that is not being timed stays idle. */
  @Setup
  public void open() {
    matched = Alf.builder().mode(mode).open();
    crowded = Alf.builder().mode(mode).spes(4 * matched.spes()).open();
    a = Data.Home.NATIVE.doubles(matched, work.elements);
    b = Data.Home.NATIVE.doubles(matched, work.elements);
    c = Data.Home.NATIVE.doubles(matched, work.elements);
  }

  /** Closes them. */
  @TearDown
  public void close() {
    crowded.close();
    matched.close();
  }

  /** Four SPEs for each core. */
  @Benchmark
  public void alfCrowded() {
    run(crowded);
  }

  /** One SPE for each core. */
  @Benchmark
  public void matched() {
    run(matched);
  }

  private void run(Alf alf) {
    if (work == Work.COSTLY) {
      costly.runOn(alf);
    } else {
      TriadBenchmark.triad(alf, TriadBenchmark::plain, a, b, c);
    }
  }
}
