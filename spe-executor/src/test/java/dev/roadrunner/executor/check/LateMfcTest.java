package dev.roadrunner.executor.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roadrunner.executor.mfc.Mfc;
import dev.roadrunner.executor.mfc.QueuedMfc;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

class LateMfcTest {
  private final long[] store = {1, 2};
  private final long[] main = {0, 0};
  private final Mfc mfc = new LateMfc(new QueuedMfc(MemorySegment.ofArray(store)));

  @Test
  void aTransferWaitsForItsOwnTag() {
    mfc.put(0, MemorySegment.ofArray(main), 0, 8, 3);
    mfc.put(8, MemorySegment.ofArray(main), 8, 8, 4);
    mfc.await(1 << 4);
    assertThat(main).containsExactly(0, 2);
    store[0] = 7;
    mfc.await(1 << 3);
    assertThat(main).containsExactly(7, 2);
  }

  @Test
  void theOldestTransferLandsLast() {
    mfc.put(0, MemorySegment.ofArray(main), 0, 8, 0);
    mfc.put(8, MemorySegment.ofArray(main), 0, 8, 0);
    mfc.await(1);
    assertThat(main).containsExactly(1, 0);
  }

  @Test
  void anAbandonedTransferNeverRuns() {
    mfc.get(0, MemorySegment.ofArray(main), 0, 16, 1);
    mfc.abandon(1 << 1);
    mfc.await(-1);
    assertThat(store).containsExactly(1, 2);
  }
}
