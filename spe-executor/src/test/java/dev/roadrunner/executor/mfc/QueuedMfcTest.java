package dev.roadrunner.executor.mfc;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.Test;

class QueuedMfcTest {
  private final byte[] local = new byte[32];
  private final byte[] memory = new byte[32];
  private final MemorySegment main = MemorySegment.ofArray(memory);
  private final Mfc mfc = new QueuedMfc(MemorySegment.ofArray(local));

  QueuedMfcTest() {
    for (int i = 0; i < memory.length; i++) {
      memory[i] = (byte) (i + 1);
    }
  }

  @Test
  void aWaitCompletesTheGetsOfItsTags() {
    mfc.get(0, main, 4, 2, 31);
    mfc.get(2, main, 8, 2, 0);
    mfc.await(1 << 31);
    assertThat(local).startsWith(5, 6, 0, 0);
    mfc.abandon(1);
    mfc.await(-1);
    assertThat(local).startsWith(5, 6, 0, 0);
  }

  @Test
  void aFullQueueLosesNothing() {
    for (int i = 0; i < 32; i++) {
      mfc.get(i, main, i, 1, i);
    }
    mfc.await(-1);
    assertThat(local).isEqualTo(memory);
  }

  @Test
  void listsGatherAndScatterRectangles() {
    DmaList list = new DmaList(1);
    list.add(0, 2, 1, 2, 8, 2, 3);
    mfc.getList(4, main, list, 1);
    mfc.await(1 << 1);
    assertThat(local).startsWith(0, 0, 0, 0, 2, 5, 10, 13, 0);
    mfc.putList(0, main, list, 2);
    mfc.await(1 << 2);
    assertThat(memory).startsWith(1, 0, 3, 4, 0, 6, 7, 8, 9, 0, 11, 12, 0, 14);
  }
}
