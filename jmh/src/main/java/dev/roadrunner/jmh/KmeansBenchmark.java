package dev.roadrunner.jmh;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.samples.kmeans.Blobs;
import dev.roadrunner.samples.kmeans.Lloyd;
import dev.roadrunner.samples.kmeans.PointFile;
import dev.roadrunner.samples.kmeans.Points;
import dev.roadrunner.samples.kmeans.Seeding;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** One step of k-means over 256 MB of points. Everyone assigns and sums in a single pass. */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
public class KmeansBenchmark extends Timed {
  private static final long SEED = 1;

  @Param("4194304")
  int n;

  @Param("16")
  int dimensions;

  @Param("16")
  int k;

  Arena arena;
  Points points;
  float[][] centres;

  /** For JMH. */
  public KmeansBenchmark() {}

  /** Makes the file and the first centres. */
  @Setup
  public void generate() throws IOException {
    arena = Arena.ofShared();
    points = PointFile.temporary(n, dimensions, arena);
    try (Alf alf = Alf.open()) {
      new Blobs(k, SEED).fill(alf, points).await();
    }
    centres = Seeding.centres(points, k, SEED);
  }

  /** Unmaps the file. */
  @TearDown
  public void unmap() {
    arena.close();
  }

  /** The sample's step, over the mapped file. */
  @Benchmark
  public float[][] alf(Ours ours) {
    return ours.lloyd.assign(points, centres).means(centres);
  }

  /** Chunks of an array, point by point. */
  @Benchmark
  public float[][] parallelLoop(Peer peer) {
    return peer.loops.stepByPoint(centres);
  }

  /** Chunks of an array, in transposed batches whose loops the compiler vectorizes. */
  @Benchmark
  public float[][] parallelLoopTransposed(Peer peer) {
    return peer.loops.stepByBatch(centres);
  }

  /** Our state. */
  @State(Scope.Benchmark)
  public static class Ours {
    Lloyd lloyd;

    /** For JMH. */
    public Ours() {}

    /** Prepares it. */
    @Setup
    public void prepare(OpenPool pool, KmeansBenchmark problem) {
      lloyd = new Lloyd(pool.alf, problem.k, problem.dimensions);
    }
  }

  /** The peers' state. */
  @State(Scope.Benchmark)
  public static class Peer {
    KmeansLoops loops;

    /** For JMH. */
    public Peer() {}

    /** Copies the points to the heap. */
    @Setup
    public void prepare(KmeansBenchmark problem) {
      loops = new KmeansLoops(problem.points.data().toArray(Points.COORDINATE), problem.dimensions);
    }
  }
}
