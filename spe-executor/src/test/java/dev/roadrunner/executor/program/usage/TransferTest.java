package dev.roadrunner.executor.program.usage;

import static dev.roadrunner.executor.program.usage.Rig.bytes;
import static dev.roadrunner.spe.Order.BARRIER;
import static dev.roadrunner.spe.Order.FENCE;
import static dev.roadrunner.spe.Order.NONE;
import static dev.roadrunner.spe.Outbox.PLAIN;
import static dev.roadrunner.spe.Signal.ONE;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roadrunner.alf.LocalStoreOverflowException;
import dev.roadrunner.spe.Dma;
import dev.roadrunner.spe.ListElement;
import dev.roadrunner.spe.Spu;
import dev.roadrunner.spe.Spu.Event;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Conformance statements S1 to S13. */
class TransferTest extends InBothModes {
  @Test
  void s1ALegalTransferChangesExactlyItsBytes() {
    for (int size : new int[] {0, 1, 2, 4, 8, 16, 48, 16384}) {
      int at = size < 16 ? 16 + size : 32;
      byte[] expected = new byte[Rig.BYTES];
      System.arraycopy(rig.input(at, size), 0, expected, at, size);
      rig.output.fill((byte) 0);
      rig.run(
          (spu, _) -> {
            spu.localStore().fill((byte) 0);
            spu.get(at, rig.in + at, size, 31);
            spu.put(at, rig.out + at, size, 31, FENCE);
            spu.awaitAll(1 << 31);
            assertThat(bytes(spu.localStore(), 0, Rig.BYTES)).isEqualTo(expected);
          });
      assertThat(rig.output(0, Rig.BYTES)).isEqualTo(expected);
    }
  }

  @Test
  void s2AnIllegalSizeOrTagIsRefused() {
    rig.run(
        (spu, _) -> {
          for (int size : new int[] {3, 12, 24, 16400, -16}) {
            refused(() -> spu.get(0, rig.in, size, 0), "size error", "not " + size);
            refused(() -> spu.put(0, rig.out, size, 0), "size error");
          }
          refused(() -> spu.get(0, rig.in, 16, 32), "tag error");
        });
    refused(() -> rig.spe(0).proxy().get(0, rig.in, 24, 0), "size error");
  }

  @Test
  void s3MisalignmentIsRefused() {
    rig.run(
        (spu, _) -> {
          refused(() -> spu.get(4, rig.in + 8, 4, 0), "alignment error", "low four bits");
          refused(() -> spu.get(4, rig.in + 4, 8, 0), "alignment error", "multiples of 8");
          refused(() -> spu.put(8, rig.out + 8, 32, 0), "alignment error", "multiples of 16");
          refused(() -> spu.getAndReserve(0, rig.out + 64), "alignment error", "128");
        });
  }

  @Test
  void s4AStorageErrorNamesTheAddress() {
    long readOnly = rig.cell.register(rig.alf.allocate(JAVA_BYTE, 16).asReadOnly());
    rig.cell.unregister(rig.in);
    rig.run(
        (spu, _) -> {
          refused(() -> spu.get(0, 0x80, 16, 0), "storage error", "0x80", "local address");
          refused(() -> spu.get(0, -16, 16, 0), "storage error");
          refused(() -> spu.get(0, rig.in, 16, 0), Long.toHexString(rig.in));
          long last = rig.out + Rig.BYTES - 16;
          refused(() -> spu.put(0, last, 32, 0), Long.toHexString(last), "outside");
          refused(() -> spu.put(0, readOnly, 16, 0), "read-only");
          refused(() -> spu.get((256 << 10) - 16, rig.out, 32, 0), "local store of SPE 0");
          refused(() -> spu.sendSignal(rig.out, 1, 0, NONE), "no signal register");
        });
  }

  @Test
  void s5AFullQueueMakesRoomAndTheProxyQueueIsApart() {
    rig.start(
        (spu, _) -> {
          stall(spu, 0, rig.in, 0);
          for (int i = 1; i < 15; i++) {
            spu.get(32 * i, rig.in, 16, 0, FENCE);
          }
          assertThat(spu.freeSlots()).isOne();
          for (int i = 0; i < 40; i++) {
            spu.get(1024 + 16 * i, rig.in + 16L * i, 16, 1);
          }
          spu.awaitAll(0b10);
          assertThat(bytes(spu.localStore(), 1024, 640)).isEqualTo(rig.input(0, 640));
          spu.barrier(2);
          assertThat(spu.freeSlots()).isZero();
          spu.writeMailbox(PLAIN, 0);
          spu.readMailbox();
          spu.acknowledgeStall(0);
          spu.awaitAll(0b100);
          assertThat(spu.freeSlots()).isEqualTo(16);
          assertThat(bytes(spu.reading(4096, 320), 0, 320)).isEqualTo(rig.input(0, 320));
        });
    rig.spe(0).readMailbox(PLAIN);
    Dma proxy = rig.spe(0).proxy();
    assertThat(proxy.freeSlots()).isEqualTo(8);
    for (int i = 0; i < 20; i++) {
      proxy.get(4096 + 16 * i, rig.in + 16L * i, 16, 0);
    }
    proxy.awaitAll(1);
    rig.spe(0).writeMailbox(0);
    rig.cell.join();
  }

  @Test
  void s6AndS7WaitsSeeOnlySelectedGroups() {
    rig.run(
        (spu, _) -> {
          stall(spu, 0, rig.in, 0);
          spu.get(64, rig.in, 16, 1);
          spu.get(80, rig.in + 16, 16, 2);
          spu.awaitAll(0);
          spu.awaitAll(0b110);
          assertThat(bytes(spu.localStore(), 64, 32)).isEqualTo(rig.input(0, 32));
          assertThat(spu.awaitAny(0b10001)).isEqualTo(0b10000);
          spu.get(96, rig.in, 16, 3);
          assertThat(spu.awaitAny(0b1001)).isEqualTo(0b1000);
          assertThat(spu.pollTags(0b111)).isEqualTo(0b110);
          spu.acknowledgeStall(0);
          while (spu.pollTags(1) == 0) {
            Thread.onSpinWait();
          }
          assertThat(bytes(spu.localStore(), 0, 32)).isEqualTo(rig.input(0, 32));
        });
  }

  /** Whether a signal that is issued last gets out while an earlier list is stalled. */
  private boolean overtakes(Consumer<Spu> between, int tag) {
    boolean[] overtook = new boolean[1];
    rig.run(
        (spu, _) -> {
          stall(spu, 0, rig.in, 0);
          between.accept(spu);
          spu.sendSignal(rig.spe(0).signalAddress(ONE), 1, tag, NONE);
          for (int poll = 0; poll < 3; poll++) {
            overtook[0] = spu.hasSignal(ONE);
          }
          spu.acknowledgeStall(0);
          spu.awaitAll(-1);
          assertThat(spu.readSignal(ONE)).isOne();
        });
    assertThat(rig.output(0, 32)).isEqualTo(rig.input(0, 32));
    rig.output.fill((byte) 0);
    return overtook[0];
  }

  @Test
  void s8AFenceHoldsOnlyItself() {
    assertThat(overtakes(spu -> spu.put(0, rig.out, 32, 0, FENCE), 0)).isTrue();
  }

  @Test
  void s9ABarrierFormHoldsItsTag() {
    assertThat(overtakes(spu -> spu.put(0, rig.out, 32, 0, BARRIER), 0)).isFalse();
    assertThat(overtakes(spu -> spu.put(0, rig.out, 32, 0, BARRIER), 1)).isTrue();
  }

  @Test
  void s10TheBarrierCommandHoldsEveryTag() {
    Consumer<Spu> between =
        spu -> {
          spu.barrier(5);
          spu.put(0, rig.out, 32, 6);
        };
    assertThat(overtakes(between, 7)).isFalse();
  }

  @Test
  void s11AListGathersAndScattersIntoFreshSlots() {
    rig.run(
        (spu, _) -> {
          writeList(
              spu,
              ListElement.of(100, 4),
              ListElement.of(0, 0),
              ListElement.of(512, 32),
              ListElement.of(7, 1));
          spu.getList(0, rig.in, LIST, 32, 0, NONE);
          spu.awaitAll(1);
          assertThat(bytes(spu.localStore(), 4, 4)).isEqualTo(rig.input(100, 4));
          assertThat(bytes(spu.localStore(), 16, 32)).isEqualTo(rig.input(512, 32));
          assertThat(bytes(spu.localStore(), 55, 1)).isEqualTo(rig.input(7, 1));

          long[] reversed = new long[2048];
          Arrays.setAll(reversed, i -> ListElement.of(32L * (2047 - i), 32));
          writeList(spu, reversed);
          spu.getList(0, rig.in, LIST, 16384, 0, NONE);
          spu.putList(0, rig.out, LIST, 16384, 0, FENCE);
          spu.awaitAll(1);
          assertThat(bytes(spu.localStore(), 0, 32)).isEqualTo(rig.input(Rig.BYTES - 32, 32));

          refused(() -> spu.getList(0, rig.in, LIST, 16392, 0, NONE), "2048");
          refused(() -> spu.getList(0, rig.in, LIST + 4, 8, 0, NONE), "multiple of 8");
          writeList(spu, ListElement.of(0, 16), ListElement.of(0, 12));
          refused(() -> spu.getList(0, rig.in, LIST, 16, 0, NONE), "size error", "element 1");
        });
    assertThat(rig.output.mismatch(rig.input)).isEqualTo(-1);
  }

  @Test
  void aListMayArriveByAGetThatItIsFencedBehind() {
    rig.output.set(JAVA_LONG, 0, ListElement.of(64, 16));
    rig.run(
        (spu, _) -> {
          spu.get(LIST, rig.out, 8, 0);
          spu.getList(0, rig.in, LIST, 8, 0, FENCE);
          spu.awaitAll(1);
          assertThat(bytes(spu.localStore(), 0, 16)).isEqualTo(rig.input(64, 16));
        });
  }

  @Test
  void s12AndS13AListStallsAndRunsRewrittenElements() {
    rig.run(
        (spu, _) -> {
          stall(spu, 0, rig.in, 9);
          assertThat(spu.awaitEvents(Set.of(Event.LIST_STALL))).containsExactly(Event.LIST_STALL);
          assertThat(spu.awaitStalls()).isEqualTo(1 << 9);
          assertThat(spu.pollStalls()).isZero();
          assertThat(bytes(spu.reading(0, 16), 0, 16)).isEqualTo(rig.input(0, 16));
          for (int poll = 0; poll < 10; poll++) {
            assertThat(spu.pollTags(1 << 9)).isZero();
          }
          // The flag on a last element is ignored.
          spu.writing(LIST + 8, 8).set(JAVA_LONG, 0, ListElement.stalling(4096, 64));
          spu.acknowledgeStall(9);
          spu.awaitAll(1 << 9);
          assertThat(bytes(spu.localStore(), 16, 64)).isEqualTo(rig.input(4096, 64));
        });
  }

  @Test
  void storeAndTagsAreHandedOutWithoutOverlap() {
    rig.run(
        (spu, _) -> {
          assertThat(List.of(spu.allocate(1), spu.allocate(8, 8), spu.allocate(1)))
              .containsExactly(0, 8, 128);
          spu.free(8);
          assertThatThrownBy(() -> spu.free(128)).hasMessageContaining("no allocation");
          assertThat(spu.allocate(1, 1)).isOne();
          assertThatThrownBy(() -> spu.allocate(256 << 10))
              .isInstanceOf(LocalStoreOverflowException.class);
          assertThatThrownBy(() -> spu.allocate(1, 3)).hasMessageContaining("power of two");
          assertThat(List.of(spu.reserveTags(2), spu.reserveTags(30))).containsExactly(0, 2);
          assertThatThrownBy(() -> spu.reserveTags(1)).hasMessageContaining("no run of 1");
          spu.releaseTags(4, 2);
          assertThatThrownBy(() -> spu.releaseTags(4, 1)).hasMessageContaining("not reserved");
          assertThat(spu.reserveTags(2)).isEqualTo(4);
        });
  }
}
