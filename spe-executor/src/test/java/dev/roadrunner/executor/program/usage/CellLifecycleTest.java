package dev.roadrunner.executor.program.usage;

import static dev.roadrunner.spe.Order.NONE;
import static dev.roadrunner.spe.Outbox.INTERRUPT;
import static dev.roadrunner.spe.Signal.ONE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roadrunner.alf.AlfException;
import dev.roadrunner.alf.WaitInterruptedException;
import dev.roadrunner.alf.WaitTimeoutException;
import dev.roadrunner.spe.DmaException;
import dev.roadrunner.spe.ProgramFailedException;
import dev.roadrunner.spe.SpeCheckException;
import dev.roadrunner.spe.SpeProgram;
import dev.roadrunner.spe.Spu;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class CellLifecycleTest extends InBothModes {
  private static final SpeProgram BLOCKS = (spu, _) -> spu.readMailbox();

  @Test
  void aProgramThatThrowsReleasesEveryone() throws Exception {
    var thrown = new IOException("boom");
    var unwound = new CompletableFuture<Thread>();
    rig.start(
        (spu, _) -> {
          try {
            spu.sendSignal(rig.spe(1).signalAddress(ONE), 1, 0, NONE);
            spu.readSignal(ONE);
          } finally {
            unwound.complete(Thread.currentThread());
          }
        },
        (spu, _) -> {
          spu.readSignal(ONE);
          throw thrown;
        });
    assertThatThrownBy(() -> rig.spe(0).readMailbox(INTERRUPT))
        .isInstanceOf(ProgramFailedException.class)
        .hasMessageContaining("SPE 1")
        .hasCause(thrown);
    assertThatThrownBy(() -> rig.start(BLOCKS)).isInstanceOf(ProgramFailedException.class);
    unwound.get().join();
  }

  @Test
  void closeTellsOfAFailureThatNoOneSaw() throws Exception {
    var thread = new CompletableFuture<Thread>();
    rig.start(
        (spu, _) -> {
          thread.complete(Thread.currentThread());
          spu.get(0, rig.in, 3, 0);
        });
    thread.get().join();
    assertThatThrownBy(rig.cell::close)
        .isInstanceOf(ProgramFailedException.class)
        .hasCauseInstanceOf(DmaException.class);
  }

  @Test
  void closingThePoolLeavesNoThreadOrStore() throws Exception {
    var blocked = new CompletableFuture<Thread>();
    var spinning = new CompletableFuture<Thread>();
    var store = new CompletableFuture<MemorySegment>();
    rig.start(
        (spu, _) -> {
          blocked.complete(Thread.currentThread());
          spu.readMailbox();
        },
        (spu, _) -> {
          MemorySegment memory = spu.localStore();
          spinning.complete(Thread.currentThread());
          store.complete(memory);
          while (memory.get(JAVA_LONG, 0) == 0) {
            Thread.onSpinWait();
          }
        });
    CompletableFuture.allOf(blocked, store).get();
    assertThatThrownBy(rig.alf::close)
        .isInstanceOf(AlfException.class)
        .hasMessageContainingAll("cut programs short", "SPE 0", "SPE 1 is running");
    assertThat(List.of(blocked.get(), spinning.get())).noneMatch(Thread::isAlive);
    assertThat(store.get().scope().isAlive()).isFalse();
    assertThatThrownBy(rig.cell::join).hasMessage("the cell is closed");
    assertThatThrownBy(() -> rig.alf.cell(1)).hasMessage("the pool is closed");
  }

  @Test
  void hostWaitsTimeOutAndAreInterruptible() {
    List.of(1, 2, 3, 4).forEach(rig.spe(1)::writeMailbox);
    assertThatThrownBy(() -> rig.spe(1).writeMailbox(5, BRIEFLY))
        .isInstanceOf(WaitTimeoutException.class)
        .hasMessageContaining("room in the inbound mailbox of SPE 1");
    rig.start(BLOCKS);
    assertThatThrownBy(() -> rig.cell.join(BRIEFLY)).hasMessageContaining("\n  SPE 0 ");
    Thread.currentThread().interrupt();
    assertThatThrownBy(rig.cell::join).isInstanceOf(WaitInterruptedException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThatThrownBy(() -> rig.start(BLOCKS)).hasMessageContaining("still running");
    rig.spe(0).writeMailbox(0);
    rig.cell.join(Duration.ofSeconds(Long.MAX_VALUE));
  }

  @Test
  void aWaitOnAnUnacknowledgedListFailsInEveryMode() {
    assertThatThrownBy(
            () ->
                rig.run(
                    (spu, _) -> {
                      stall(spu, 0, rig.in, 4);
                      spu.awaitAll(1 << 4);
                    }))
        .isInstanceOf(SpeCheckException.class)
        .hasMessageContainingAll("deadlock", "getList with tag 4 is stalled");
  }

  @Test
  void aQueueFullOfHeldCommandsFailsInEveryMode() {
    assertThatThrownBy(
            () ->
                rig.run(
                    (spu, _) -> {
                      stall(spu, 0, rig.in, 4);
                      for (int i = 0; i < 16; i++) {
                        spu.barrier(0);
                      }
                    }))
        .hasMessageContaining("room in its full queue");
  }

  @Test
  void memoryIsRegisteredOnceAndNotFreedMeanwhile() {
    assertThatThrownBy(() -> rig.cell.register(rig.output.asSlice(16)))
        .hasMessageContaining("overlaps");
    try (Arena confined = Arena.ofConfined()) {
      assertThatThrownBy(() -> rig.cell.register(confined.allocate(16)))
          .hasMessageContaining("confined");
    }
    assertThatThrownBy(() -> rig.alf.free(rig.output)).hasMessageContaining("unregister it");
    assertThatThrownBy(() -> rig.cell.unregister(rig.spe(0).localStoreAddress()))
        .hasMessageContaining("not an address that register returned");
    rig.cell.unregister(rig.out);
    rig.alf.free(rig.output);
    assertThatThrownBy(() -> rig.cell.register(rig.output)).hasMessageContaining("freed");
    assertThatThrownBy(() -> rig.alf.cell(0)).hasMessageContaining("from 1 to");
  }

  @Test
  void eachSideKeepsToItsOwnHandle() throws Exception {
    var escaped = new CompletableFuture<Spu>();
    rig.run(
        (spu, _) -> {
          escaped.complete(spu);
          assertThatThrownBy(rig.cell::join).hasMessageContaining("must use its Spu");
          assertThatThrownBy(rig.cell::close).hasMessageContaining("must use its Spu");
        });
    assertThatThrownBy(escaped.get()::readMailbox).hasMessageContaining("only the program");
  }
}
