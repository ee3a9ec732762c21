package dev.roadrunner.executor.check;

import static dev.roadrunner.executor.check.Checked.open;
import static dev.roadrunner.executor.check.Checked.report;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.Task;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PoisonTest {
  @Property(tries = 60, seed = "1")
  void oneUnwrittenScalarOfAnySizeIsFoundAmongRandomOnes(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    ValueLayout layout = List.of(JAVA_BYTE, JAVA_SHORT, JAVA_INT, JAVA_LONG).get(random.nextInt(4));
    long size = layout.byteSize();
    int count = 1 + random.nextInt(3000);
    long gap = random.nextInt(count) * size;
    SpeKernel kernel =
        block -> {
          for (long at = 0; at < block.out(0).byteSize(); at++) {
            if (at < gap || at >= gap + size) {
              block.out(0).set(JAVA_BYTE, at, (byte) ThreadLocalRandom.current().nextInt());
            }
          }
        };
    try (Alf pool = open(1)) {
      Task task = pool.task(kernel).out(pool.allocate(layout, count), layout).grain(count).submit();
      assertThat(report(task))
          .contains("bytes %d to %d of".formatted(gap, gap + size - 1), "; " + size + " of its");
    }
  }

  @Property(tries = 300, seed = "4")
  void paddingIsZeroedAndNeverSought(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    int alignment = 1 << random.nextInt(4);
    int size = alignment * random.nextInt(2, 6);
    int from = random.nextInt(1, size);
    int to = random.nextInt(from + 1, size + 1);
    Poison poison = new Poison(size, alignment, List.of((long) from, (long) to - from));
    byte[] bytes = new byte[size * random.nextInt(1, 9)];
    MemorySegment buffer = MemorySegment.ofArray(bytes).fill((byte) 1);
    poison.fill(buffer, 0);
    BitSet data = new BitSet();
    for (int at = 0; at < bytes.length; at++) {
      data.set(at, at % size < from || at % size >= to);
      assertThat(bytes[at] != 0).isEqualTo(data.get(at));
    }
    assertThat(poison.survivesIn(buffer, 0)).isTrue();
    assertThat(poison.survivors(buffer, 0)).isEqualTo(data);
    data.stream().forEach(at -> bytes[at] = 1);
    assertThat(poison.survivesIn(buffer, 0)).isFalse();
  }
}
