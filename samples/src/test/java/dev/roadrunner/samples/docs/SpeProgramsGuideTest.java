package dev.roadrunner.samples.docs;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.spe.Cell;
import dev.roadrunner.spe.Order;
import dev.roadrunner.spe.Outbox;
import dev.roadrunner.spe.Signal;
import dev.roadrunner.spe.SpeContext;
import dev.roadrunner.spe.SpeProgram;
import java.lang.foreign.MemorySegment;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Runs the listings of the guide to SPE programs, under the checker. */
class SpeProgramsGuideTest {
  private final Alf alf = Alf.builder().mode(Mode.CHECKED).open();

  @AfterEach
  void close() {
    alf.close();
  }

  @Test
  void firstProgram() {
    MemorySegment data =
        alf.allocate(JAVA_INT, 4).copyFrom(MemorySegment.ofArray(new int[] {1, 2, 3, 4}));
    SpeProgram scale =
        (spu, address) -> {
          int buffer = spu.allocate(16);
          spu.get(buffer, address, 16, 0);
          int factor = spu.readMailbox();
          spu.awaitAll(1 << 0);
          MemorySegment ints = spu.writing(buffer, 16);
          for (int i = 0; i < 4; i++) {
            ints.setAtIndex(JAVA_INT, i, factor * ints.getAtIndex(JAVA_INT, i));
          }
          spu.put(buffer, address, 16, 0);
          spu.awaitAll(1 << 0);
        };
    try (Cell cell = alf.cell(1)) {
      cell.spe(0).start(scale, cell.register(data));
      cell.spe(0).writeMailbox(10);
      cell.join();
    }
    assertThat(data.toArray(JAVA_INT)).containsExactly(10, 20, 30, 40);
  }

  @Test
  void handOver() {
    Cell cell = alf.cell(2);
    SpeContext peer = cell.spe(1);
    int buffer = 256;
    int tag = 5;
    peer.start(
        (spu, _) -> {
          spu.readSignal(Signal.ONE);
          spu.writeMailbox(Outbox.PLAIN, spu.reading(buffer, 4).get(JAVA_INT, 0));
        },
        0);
    cell.spe(0)
        .start(
            (spu, _) -> {
              spu.writing(buffer, 4).set(JAVA_INT, 0, 42);
              spu.put(buffer, peer.localStoreAddress() + buffer, 16, tag);
              spu.sendSignal(peer.signalAddress(Signal.ONE), 1, tag, Order.FENCE);
              spu.awaitAll(1 << tag);
            },
            0);
    assertThat(peer.readMailbox(Outbox.PLAIN)).isEqualTo(42);
  }

  @Test
  void sharedCounter() {
    Cell cell = alf.cell(4);
    long address = cell.register(alf.allocate(JAVA_LONG, 16));
    SpeProgram increment =
        (spu, counter) -> {
          int line = spu.allocate(128);
          do {
            spu.getAndReserve(line, counter);
            MemorySegment value = spu.writing(line, 8);
            value.set(JAVA_LONG, 0, value.get(JAVA_LONG, 0) + 1);
          } while (!spu.putConditional(line, counter));
        };
    for (int spe = 0; spe < cell.spes(); spe++) {
      cell.spe(spe).start(increment, address);
    }
    cell.join();
    assertThat(cell.reading(address, 8).get(JAVA_LONG, 0)).isEqualTo(4);
  }
}
