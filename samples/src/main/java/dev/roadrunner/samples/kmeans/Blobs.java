package dev.roadrunner.samples.kmeans;

import static dev.roadrunner.samples.kmeans.Points.COORDINATE;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.IndexedRandom;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.WorkBlock;
import java.lang.foreign.MemorySegment;

/** Makes test data: Gaussian blobs of deviation 1, which depend on the seed and not on tiling. */
public record Blobs(int blobs, long seed) implements SpeKernel {
  private static final double SPREAD = 100;

  /** Starts to overwrite the points. */
  public Task fill(Alf alf, Points points) {
    return alf.task(this)
        .out(points.data(), points.layout())
        .parameter(points.dimensions())
        .submit();
  }

  @Override
  public void compute(WorkBlock block) {
    MemorySegment out = block.out(0);
    long dimensions = block.longParameter(0);
    var noise = new IndexedRandom(seed);
    var middle = new IndexedRandom(seed);
    for (long i = 0; i < block.count(); i++) {
      noise.moveTo(block.first() + i);
      middle.moveTo(-1 - noise.nextInt(blobs)); // Blobs take the indices that no point has.
      for (long d = 0; d < dimensions; d++) {
        double value = SPREAD * middle.nextDouble() + noise.nextGaussian();
        out.setAtIndex(COORDINATE, i * dimensions + d, (float) value);
      }
    }
  }
}
