package dev.roadrunner.jmh;

import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;

/** The cost of one link in a chain of empty tasks, from description to completion. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(ChainBenchmark.TASKS)
public class ChainBenchmark extends Timed {
  static final int TASKS = 100_000;

  /** For JMH. */
  public ChainBenchmark() {}

  /** Each task runs its kernel once, after the one before. */
  @Benchmark
  public void alf(OpenPool pool) {
    SpeKernel nothing = _ -> {};
    Task last = pool.alf.task(nothing).submit();
    for (int i = 1; i < TASKS; i++) {
      last = pool.alf.task(nothing).after(last).submit();
    }
    last.await();
  }

  /** Tasks with an in-out dependence on one variable, in GCC's OpenMP runtime. */
  @Benchmark
  @Fork(value = 3, jvmArgsAppend = "--enable-native-access=ALL-UNNAMED")
  public void openMp() throws Throwable {
    OpenMp.runChain(TASKS);
  }
}
