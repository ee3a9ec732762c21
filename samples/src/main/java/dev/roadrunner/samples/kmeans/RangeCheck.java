package dev.roadrunner.samples.kmeans;

import static dev.roadrunner.samples.kmeans.Points.COORDINATE;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import dev.roadrunner.alf.WorkBlock;
import dev.roadrunner.samples.ProgressMeter;
import java.lang.foreign.MemorySegment;

/** Refuses points whose squared distances a float cannot hold. */
record RangeCheck(Reduction.OfLong firstBad, Reduction.OfDouble largest) implements SpeKernel {
  private static final float MAX = 1e15f;
  private static final float MIN = 1e-15f;

  static void require(Alf alf, Points points, ProgressMeter meter) {
    var check = new RangeCheck(Reduction.minOfLongs(), Reduction.maxOfDoubles());
    Task task =
        alf.task(check)
            .in(points.data(), COORDINATE)
            .reduce(check.firstBad)
            .reduce(check.largest)
            .submit();
    long bad = meter.follow(task).result(check.firstBad);
    if (bad != Long.MAX_VALUE) {
      throw new IllegalArgumentException(
          "coordinate %s of point %s is %s, but must be a little-endian float from -%s to %s"
              .formatted(
                  bad % points.dimensions(),
                  bad / points.dimensions(),
                  points.data().getAtIndex(COORDINATE, bad),
                  MAX,
                  MAX));
    }
    double largest = task.result(check.largest);
    if (largest > 0 && largest < MIN) {
      throw new IllegalArgumentException(
          "all values are below " + MIN + ", where squared distances vanish: scale them up");
    }
  }

  @Override
  public void compute(WorkBlock block) {
    MemorySegment values = block.in(0);
    float most = 0;
    for (long i = 0; i < block.count(); i++) {
      float size = Math.abs(values.getAtIndex(COORDINATE, i));
      if (Float.isNaN(size) || size > MAX) {
        firstBad.add(block, block.first() + i);
        return;
      }
      most = Math.max(most, size);
    }
    largest.add(block, most);
  }
}
