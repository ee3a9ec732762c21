package dev.roadrunner.executor.program.usage;

import static dev.roadrunner.spe.Order.FENCE;
import static dev.roadrunner.spe.Order.NONE;
import static dev.roadrunner.spe.Outbox.PLAIN;
import static dev.roadrunner.spe.Signal.ONE;
import static dev.roadrunner.spe.Signal.TWO;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.WaitTimeoutException;
import dev.roadrunner.spe.Outbox;
import dev.roadrunner.spe.Signal;
import dev.roadrunner.spe.Spu;
import dev.roadrunner.spe.Spu.Event;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Conformance statements S14 to S20. Those that lose a message on purpose run unchecked. */
class MessageTest extends InBothModes {
  @Test
  void s14TheFifthRawWriteReplacesTheFourth() {
    try (Rig plain = new Rig(Mode.STAGED, 1)) {
      List.of(1, 2, 3, 4, 5).forEach(plain.spe(0)::overwriteMailbox);
      assertThat(plain.spe(0).tryWriteMailbox(6)).isFalse();
      plain.run(
          (spu, _) -> {
            assertThat(spu.mailboxCount()).isEqualTo(4);
            List.of(1, 2, 3, 5).forEach(word -> assertThat(spu.readMailbox()).isEqualTo(word));
          });
    }
  }

  @Test
  void rawWritesThatCheckForRoomLoseNothing() {
    rig.start(
        (spu, _) -> {
          for (int word = 0; word < 200; word++) {
            assertThat(spu.readMailbox()).isEqualTo(word);
          }
        });
    for (int word = 0; word < 200; ) {
      for (int room = rig.spe(0).mailboxRoom(); room > 0 && word < 200; room--) {
        rig.spe(0).overwriteMailbox(word++);
      }
    }
    rig.cell.join();
  }

  @Test
  void s15MailboxesBlockTheSpu() {
    for (Outbox outbox : Outbox.values()) {
      rig.start(
          (spu, _) -> {
            int word = spu.readMailbox();
            assertThat(spu.mailboxRoom(outbox)).isOne();
            spu.writeMailbox(outbox, word);
            spu.writeMailbox(outbox, word + 1);
          });
      assertThatThrownBy(() -> rig.spe(0).readMailbox(outbox, BRIEFLY))
          .isInstanceOf(WaitTimeoutException.class);
      assertThat(rig.spe(0).tryReadMailbox(outbox)).isEmpty();
      rig.spe(0).writeMailbox(7);
      assertThatThrownBy(() -> rig.spe(0).join(BRIEFLY)).isInstanceOf(WaitTimeoutException.class);
      assertThat(rig.spe(0).readMailbox(outbox)).isEqualTo(7);
      rig.spe(0).join();
      assertThat(rig.spe(0).tryReadMailbox(outbox)).hasValue(8);
    }
  }

  @Test
  void s16SignalsCombineOrOverwrite() {
    rig.spe(0).signalMode(ONE, Signal.Mode.OR);
    for (Signal signal : Signal.values()) {
      rig.spe(0).signal(signal, 1);
      rig.spe(0).signal(signal, 2);
    }
    assertThat(rig.spe(0).peekSignal(ONE)).isEqualTo(3);
    rig.run(
        (spu, _) -> {
          assertThat(spu.readSignal(ONE)).isEqualTo(3);
          assertThat(spu.hasSignal(ONE)).isFalse();
          assertThat(spu.readSignal(TWO)).isEqualTo(2);
        });
    assertThat(rig.spe(0).peekSignal(ONE)).isZero();
  }

  private void add(Spu spu, long amount) {
    MemorySegment line = spu.localStore();
    do {
      spu.getAndReserve(0, rig.out);
      line.set(JAVA_LONG, 0, line.get(JAVA_LONG, 0) + amount);
    } while (!spu.putConditional(0, rig.out));
  }

  @Test
  void s17AConditionalStoreNeedsAnUntouchedReservation() {
    List<Runnable> intrusions =
        List.of(
            () -> rig.output.set(JAVA_BYTE, 127, (byte) 1),
            () -> rig.cell.updateLine(rig.out, _ -> {}));
    rig.start(
        (spu, _) -> {
          assertThat(spu.putConditional(0, rig.out)).isFalse();
          spu.getAndReserve(0, rig.out);
          spu.getAndReserve(128, rig.out + 128);
          assertThat(spu.putConditional(0, rig.out)).isFalse();
          for (int i = 0; i < intrusions.size(); i++) {
            spu.getAndReserve(0, rig.out);
            spu.localStore().set(JAVA_LONG, 0, 100);
            spu.writeMailbox(PLAIN, 0);
            assertThat(spu.awaitEvents(Set.of(Event.RESERVATION_LOST, Event.MAILBOX)))
                .containsExactly(Event.RESERVATION_LOST);
            assertThat(spu.putConditional(0, rig.out)).isFalse();
          }
          add(spu, 1);
        });
    for (Runnable intrusion : intrusions) {
      rig.spe(0).readMailbox(PLAIN);
      intrusion.run();
    }
    rig.cell.join();
    assertThat(rig.output.get(JAVA_LONG, 0)).isOne();
  }

  @Test
  void s18RetryLoopsCountExactly() {
    for (int index = 0; index < 8; index++) {
      rig.spe(index)
          .start(
              (spu, _) -> {
                for (int i = 0; i < 500; i++) {
                  add(spu, 1);
                }
              },
              0);
    }
    for (int i = 0; i < 500; i++) {
      rig.cell.updateLine(rig.out, line -> line.set(JAVA_LONG, 0, line.get(JAVA_LONG, 0) + 1));
    }
    rig.cell.join();
    assertThat(rig.output.get(JAVA_LONG, 0)).isEqualTo(9 * 500);
  }

  @Test
  void aLockLineGuardsPlainTransfers() {
    rig.runOnAll(
        (spu, _) -> {
          MemorySegment store = spu.localStore();
          for (int i = 0; i < 20; i++) {
            boolean locked = false;
            while (!locked) {
              spu.getAndReserve(0, rig.out);
              if (store.get(JAVA_LONG, 0) == 0) {
                store.set(JAVA_LONG, 0, 1);
                locked = spu.putConditional(0, rig.out);
              }
            }
            spu.get(128, rig.out + 128, 8, 0);
            spu.awaitAll(1);
            store.set(JAVA_LONG, 128, store.get(JAVA_LONG, 128) + 1);
            store.set(JAVA_LONG, 0, 0);
            spu.put(128, rig.out + 128, 8, 0);
            if (i % 2 == 0) {
              spu.putUnconditionalQueued(0, rig.out, 0);
              spu.awaitAll(1);
            } else {
              spu.awaitAll(1);
              spu.putUnconditional(0, rig.out);
            }
          }
        });
    assertThat(rig.output.get(JAVA_LONG, 128)).isEqualTo(160);
  }

  /** No tag is waited for until the end: the token's return is what frees each buffer. */
  @Test
  void s19ARingOfEightPassesDataBehindFencedSignals() {
    rig.runOnAll(
        (spu, _) -> {
          var next = rig.spe((spu.index() + 1) % 8);
          for (int lap = 0; lap < 50; lap++) {
            if (lap > 0 || spu.index() > 0) {
              spu.readSignal(ONE);
            }
            long hops = spu.localStore().get(JAVA_LONG, 1016);
            assertThat(hops).isEqualTo(8L * lap + spu.index());
            spu.localStore().set(JAVA_LONG, 2040, hops + 1);
            spu.put(1024, next.localStoreAddress(), 1024, 3);
            spu.sendSignal(next.signalAddress(ONE), 1, 3, FENCE);
          }
          spu.awaitAll(1 << 3);
        });
  }

  @Test
  void anSpeWritesAnothersMailboxWhileItPolls() {
    rig.run(
        (spu, _) -> {
          spu.sendSignal(rig.spe(1).mailboxAddress(), 41, 0, NONE);
          while (spu.mailboxCount() == 0) {
            Thread.onSpinWait();
          }
          assertThat(spu.readMailbox()).isEqualTo(42);
        },
        (spu, _) -> spu.sendSignal(rig.spe(0).mailboxAddress(), spu.readMailbox() + 1, 0, NONE));
  }

  @Test
  void s20TheDecrementerFallsWrapsAndRaisesItsEvent() {
    rig.run(
        (spu, _) -> {
          Set<Event> expiry = Set.of(Event.DECREMENTER);
          spu.writeDecrementer(Integer.MAX_VALUE);
          assertThat(spu.pollEvents(expiry)).isEmpty();
          assertThat(spu.readDecrementer()).isPositive();
          long start = System.nanoTime();
          spu.writeDecrementer((int) (Spu.TICKS_PER_SECOND / 100));
          assertThat(spu.awaitEvents(expiry)).isEqualTo(expiry);
          assertThat(System.nanoTime() - start).isGreaterThanOrEqualTo(10_000_000);
          assertThat(spu.readDecrementer()).isNegative();
          assertThat(spu.pollEvents(expiry)).isEmpty();
        });
  }
}
