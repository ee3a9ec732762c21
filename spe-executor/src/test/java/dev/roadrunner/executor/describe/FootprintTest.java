package dev.roadrunner.executor.describe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roadrunner.alf.spi.Axes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class FootprintTest {
  private static Footprint random(SplittableRandom random) {
    return new Footprint(
        random.nextInt(60),
        1 + random.nextInt(3),
        Axes.of(1, random.longs(3, 1, 5).toArray()),
        Axes.of(0, random.longs(3, 0, 40).toArray()));
  }

  private static List<Long> bytes(Footprint box) {
    List<Long> bytes = new ArrayList<>();
    for (long cell = 0; cell < box.extents().volume(); cell++) {
      long at = box.start();
      long rest = cell;
      for (int axis = 0; axis < 3; axis++) {
        at += rest % box.extents().get(axis) * box.strides().get(axis);
        rest /= box.extents().get(axis);
      }
      LongStream.range(at, at + box.cellBytes()).forEach(bytes::add);
    }
    return bytes;
  }

  @Property(tries = 5000, seed = "10")
  void overlapAgreesWithListingEveryByte(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Footprint a = random(random);
    Footprint b = random(random);
    assertThat(a.overlaps(b)).isEqualTo(!Collections.disjoint(Set.copyOf(bytes(a)), bytes(b)));
    assertThat(a.repeats()).isEqualTo(Set.copyOf(bytes(a)).size() < bytes(a).size());
  }
}
