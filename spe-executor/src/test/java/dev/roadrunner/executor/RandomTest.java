package dev.roadrunner.executor;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.IndexedRandom;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.TaskBuilder;
import java.lang.foreign.MemorySegment;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class RandomTest {
  private static final long SEED = 2008;
  private static final int WALKS = 3001;

  /** A walk whose number of draws is itself random. */
  private static double walk(IndexedRandom random, long index) {
    random.moveTo(index);
    double position = 0;
    for (int steps = random.nextInt(1, 12); steps > 0; steps--) {
      position += random.nextGaussian();
    }
    return position;
  }

  @Test
  void walksHaveTheSameBitsOnAnyGrainPoolAndMode() {
    double[] expected =
        LongStream.range(0, WALKS).mapToDouble(i -> walk(new IndexedRandom(SEED), i)).toArray();
    assertThat(expected).doesNotHaveDuplicates();
    SpeKernel kernel =
        block -> {
          var random = new IndexedRandom(SEED);
          for (long i = 0; i < block.count(); i++) {
            block.out(0).setAtIndex(JAVA_DOUBLE, i, walk(random, block.first() + i));
          }
        };
    for (Mode mode : Mode.values()) {
      for (int spes : new int[] {1, 2, 7}) {
        try (Alf alf = Fixtures.open(mode, spes)) {
          for (long grain : new long[] {1, 7, 256, WALKS}) {
            double[] ends = new double[WALKS];
            TaskBuilder task = alf.task(kernel).out(MemorySegment.ofArray(ends), JAVA_DOUBLE);
            task.grain(grain).submit().await();
            assertThat(ends).as("%s, %d SPEs, grain %d", mode, spes, grain).isEqualTo(expected);
          }
        }
      }
    }
  }
}
