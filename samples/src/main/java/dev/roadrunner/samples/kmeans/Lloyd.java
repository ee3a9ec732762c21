package dev.roadrunner.samples.kmeans;

import static dev.roadrunner.samples.kmeans.AssignKernel.LANES;
import static dev.roadrunner.samples.kmeans.Points.COORDINATE;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Task;
import java.lang.foreign.MemorySegment;

/** The step of Lloyd's algorithm, as one task. Not thread-safe; the pool owns its memory. */
public final class Lloyd {
  private static final int BLOCK_BYTES = 32 << 10;
  private static final int MAX_GRAIN = 1024;

  /** The runtime rounds each of the four buffers up to 64 bytes. */
  private static final int ROUNDING_BYTES = 4 * 64;

  private final Alf alf;
  private final int k;
  private final int dimensions;
  private final long grain;
  private final long scratchBytes;
  private final MemorySegment table;
  private final AssignKernel kernel;

  /**
   * Prepares for k centres.
   *
   * @throws IllegalArgumentException if they do not fit the local store
   */
  public Lloyd(Alf alf, int k, int dimensions) {
    this.alf = alf;
    this.k = k;
    this.dimensions = dimensions;
    long pointBytes = dimensions * COORDINATE.byteSize();
    grain = Math.clamp(BLOCK_BYTES / pointBytes, 1, MAX_GRAIN);
    scratchBytes = (grain + AssignKernel.BATCH) * Long.BYTES;

    long slots = Math.ceilDiv((long) k, LANES) * LANES;
    double needed =
        (double) (slots + grain) * (double) pointBytes
            + (double) (k * Clusters.rowLength(dimensions)) * Double.BYTES
            + (double) (scratchBytes + ROUNDING_BYTES);
    if (needed > alf.localStoreBytes()) {
      throw new IllegalArgumentException(
          ("%s centres of %s dimensions, their sums and a block of points need %.0f bytes,"
                  + " but the local store has %s: use a smaller --k or fewer dimensions")
              .formatted(k, dimensions, needed, alf.localStoreBytes()));
    }
    table = alf.allocate(COORDINATE, slots * dimensions);
    kernel = new AssignKernel(dimensions, Clusters.reduction(k, dimensions));
  }

  /** Assigns each point to its nearest centre, and waits. */
  public Clusters assign(Points points, float[][] centres) {
    for (long i = 0; i < table.byteSize() / Float.BYTES; i++) {
      long centre = i / LANES / dimensions * LANES + i % LANES;
      // Spare lanes repeat the last centre, and so lose every tie.
      float value = centres[(int) Math.min(centre, k - 1)][(int) (i / LANES % dimensions)];
      table.setAtIndex(COORDINATE, i, value);
    }
    Task task =
        alf.task(kernel)
            .in(points.data(), points.layout())
            .table(table)
            .scratch(scratchBytes)
            .grain(grain)
            .reduce(kernel.totals())
            .submit();
    return new Clusters(task.result(kernel.totals()), k, dimensions);
  }
}
