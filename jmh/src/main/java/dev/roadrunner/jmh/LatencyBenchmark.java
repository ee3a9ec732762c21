package dev.roadrunner.jmh;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.SpeKernel;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Threads;

/**
 * The latency of 1,000-element tasks from 64 clients, each of which thinks for two milliseconds
 * between requests, while one more thread runs huge tasks back to back.
 */
@BenchmarkMode(org.openjdk.jmh.annotations.Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Threads(64)
public class LatencyBenchmark extends Timed {
  private static final int SMALL = 1000;
  private static final int HUGE = 1 << 25;

  /** For JMH. */
  public LatencyBenchmark() {}

  private static void roots(Alf alf, MemorySegment x, MemorySegment y) {
    SpeKernel kernel =
        block -> {
          MemorySegment in = block.in(0);
          MemorySegment out = block.out(0);
          for (long i = 0; i < block.count(); i++) {
            out.setAtIndex(JAVA_DOUBLE, i, Math.sqrt(in.getAtIndex(JAVA_DOUBLE, i)));
          }
        };
    alf.task(kernel).in(x, JAVA_DOUBLE).out(y, JAVA_DOUBLE).submit().await();
  }

  private static void roots(double[] x, double[] y) {
    IntStream.range(0, x.length).parallel().forEach(i -> y[i] = Math.sqrt(x[i]));
  }

  /** One request to the pool. */
  @Benchmark
  public void alf(OpenPool pool, PoolLoad load, Client client) {
    roots(pool.alf, MemorySegment.ofArray(client.x), MemorySegment.ofArray(client.y));
  }

  /** One request to a second pool, which the huge tasks do not use. */
  @Benchmark
  public void alfOwnPool(PoolLoad load, SecondPool pool, Client client) {
    roots(pool.alf, MemorySegment.ofArray(client.x), MemorySegment.ofArray(client.y));
  }

  /** One request as a parallel stream. */
  @Benchmark
  public void parallelStream(StreamLoad load, Client client) {
    roots(client.x, client.y);
  }

  /** A pool for the clients alone. */
  @State(Scope.Benchmark)
  public static class SecondPool extends OpenPool {
    /** For JMH. */
    public SecondPool() {}
  }

  /** A client's data. */
  @State(Scope.Thread)
  public static class Client {
    final double[] x = Data.doubles(SMALL);
    final double[] y = new double[SMALL];

    /** For JMH. */
    public Client() {}

    /** Pauses before each request, off the clock. */
    @Setup(Level.Invocation)
    public void think() throws InterruptedException {
      Thread.sleep(2);
    }
  }

  /** The thread that runs the huge tasks. */
  @State(Scope.Benchmark)
  public abstract static class Load {
    final double[] x = Data.doubles(HUGE);
    final double[] y = new double[HUGE];
    private CompletableFuture<Void> running = CompletableFuture.completedFuture(null);
    private volatile boolean stopping;

    /** For JMH. */
    protected Load() {}

    final void start(Runnable hugeTask) {
      stopping = false;
      Runnable loop =
          () -> {
            while (!stopping) {
              hugeTask.run();
            }
          };
      running = CompletableFuture.runAsync(loop, Thread.ofPlatform()::start);
    }

    /** Stops it. */
    @TearDown(Level.Iteration)
    public void stop() {
      stopping = true;
      running.join();
    }
  }

  /** Huge tasks on the pool. */
  @State(Scope.Benchmark)
  public static class PoolLoad extends Load {
    /** For JMH. */
    public PoolLoad() {}

    /** Starts them. */
    @Setup(Level.Iteration)
    public void begin(OpenPool pool) {
      start(() -> roots(pool.alf, MemorySegment.ofArray(x), MemorySegment.ofArray(y)));
    }
  }

  /** Huge parallel streams. */
  @State(Scope.Benchmark)
  public static class StreamLoad extends Load {
    /** For JMH. */
    public StreamLoad() {}

    /** Starts them. */
    @Setup(Level.Iteration)
    public void begin() {
      start(() -> roots(x, y));
    }
  }
}
