package dev.roadrunner.executor.program.usage;

import static dev.roadrunner.spe.Order.FENCE;
import static dev.roadrunner.spe.Order.NONE;
import static dev.roadrunner.spe.Outbox.PLAIN;
import static dev.roadrunner.spe.Signal.ONE;
import static dev.roadrunner.spe.Signal.TWO;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.roadrunner.alf.Mode;
import dev.roadrunner.spe.ListElement;
import dev.roadrunner.spe.Signal;
import dev.roadrunner.spe.SpeCheckException;
import dev.roadrunner.spe.SpeCheckException.Kind;
import dev.roadrunner.spe.SpeProgram;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Each classic bug must be found, in the same words on every run. */
class SeededBugTest {
  private static String report(Kind kind, int runs, Consumer<Rig> bug) {
    Set<String> messages = new HashSet<>();
    for (int run = 0; run < runs; run++) {
      try (Rig rig = new Rig(Mode.CHECKED, 3)) {
        var finding = catchThrowableOfType(SpeCheckException.class, () -> bug.accept(rig));
        assertThat(finding).isNotNull();
        assertThat(finding.kind()).as(finding.getMessage()).isEqualTo(kind);
        messages.add(finding.getMessage());
      }
    }
    assertThat(messages).hasSize(1);
    return messages.iterator().next();
  }

  private static String report(Kind kind, Consumer<Rig> bug) {
    return report(kind, 8, bug);
  }

  private static int nextLine() {
    return new Throwable().getStackTrace()[1].getLineNumber() + 1;
  }

  @Test
  void missingFenceNamesTheSpeTagsBytesAndLines() {
    int[] line = new int[1];
    String report =
        report(
            Kind.RACE,
            rig ->
                rig.run(
                    (spu, _) -> {
                      line[0] = nextLine();
                      spu.put(0, rig.out, 256, 3);
                      spu.get(128, rig.in, 256, 3);
                    }));
    assertThat(report)
        .containsSubsequence(
            "bytes [128, 256) of the local store of SPE 0",
            "SPE 0: put with tag 3",
            "SeededBugTest.java:" + line[0],
            "SPE 0: get with tag 3",
            "SeededBugTest.java:" + (line[0] + 1),
            "A shared tag orders nothing");
  }

  @Test
  void fenceOnAnotherTag() {
    assertThat(
            report(
                Kind.RACE,
                rig ->
                    rig.run(
                        (spu, _) -> {
                          spu.put(0, rig.out, 16, 3);
                          spu.get(0, rig.in, 16, 4, FENCE);
                        })))
        .contains("A fence orders only its own tag");
  }

  @Test
  void fenceForBarrier() {
    assertThat(
            report(
                Kind.RACE,
                rig ->
                    rig.run(
                        (spu, _) -> {
                          spu.put(0, rig.out, 32, 0);
                          spu.get(0, rig.in, 16, 0, FENCE);
                          spu.get(16, rig.in, 16, 0);
                        })))
        .contains("bytes [16, 32)");
  }

  @Test
  void earlyReadThatReachesAPut() {
    assertThat(
            report(
                Kind.EARLY_READ,
                rig ->
                    rig.run(
                        (spu, _) -> {
                          spu.get(0, rig.in, 64, 1);
                          spu.localStore()
                              .set(JAVA_DOUBLE, 128, -2 * spu.localStore().get(JAVA_DOUBLE, 8) + 1);
                          spu.awaitAll(1 << 1);
                          spu.put(128, rig.out, 64, 2);
                        })))
        .contains("bytes [0, 64)", "get with tag 1", "put with tag 2");
  }

  @Test
  void earlyReadThroughAView() {
    assertThat(
            report(
                Kind.RACE,
                rig ->
                    rig.run(
                        (spu, _) -> {
                          spu.get(0, rig.in, 64, 1);
                          spu.reading(60, 8);
                        })))
        .contains("bytes [60, 64)", "SPE 0: reading");
  }

  @Test
  void computingInPlaceBeforeTheWait() {
    assertThat(
            report(
                Kind.EARLY_WRITE,
                rig ->
                    rig.run(
                        (spu, _) -> {
                          spu.get(0, rig.in, 64, 1);
                          spu.localStore()
                              .set(JAVA_FLOAT, 56, 3 * spu.localStore().get(JAVA_FLOAT, 56));
                          spu.awaitAll(1 << 1);
                        })))
        .contains("bytes [0, 64)", "get with tag 1");
  }

  @Test
  void earlyReuseOfASourceThatASecondPutShares() {
    assertThat(
            report(
                Kind.EARLY_WRITE,
                rig ->
                    rig.run(
                        (spu, _) -> {
                          spu.put(0, rig.out, 16, 1);
                          spu.localStore().set(JAVA_LONG, 0, 1);
                          spu.put(0, rig.out + 16, 16, 2);
                          spu.awaitAll(-1);
                        })))
        .contains("put with tag 1");
  }

  @Test
  void editingARunningList() {
    assertThat(
            report(
                Kind.EARLY_WRITE,
                rig ->
                    rig.run(
                        (spu, _) -> {
                          spu.localStore().set(JAVA_LONG, 512, ListElement.of(0, 16));
                          spu.getList(0, rig.in, 512, 8, 1, NONE);
                          spu.localStore().set(JAVA_LONG, 512, ListElement.of(16, 16));
                          spu.awaitAll(-1);
                        })))
        .contains("bytes [512, 520)", "getList with tag 1");
  }

  @Test
  void tagUsedAsMask() {
    assertThat(
            report(
                Kind.EARLY_EXIT,
                rig ->
                    rig.run(
                        (spu, _) -> {
                          spu.put(0, rig.out, 16, 3);
                          spu.awaitAll(3);
                        })))
        .contains("bytes [0, 16)", "put with tag 3", "mask 0x8");
  }

  @Test
  void anySatisfiedByAnIdleGroup() {
    assertThat(
            report(
                Kind.RACE,
                rig ->
                    rig.run(
                        (spu, _) -> {
                          spu.get(0, rig.in, 16, 0);
                          spu.awaitAny(0b11);
                          spu.put(0, rig.out, 16, 1);
                        })))
        .contains("Wait for tag 0");
  }

  @Test
  void aFullQueueIsNoWait() {
    assertThat(
            report(
                Kind.RACE,
                rig ->
                    rig.run(
                        (spu, _) -> {
                          for (int i = 0; i < 40; i++) {
                            spu.get(16 * i, rig.in, 16, 0);
                          }
                          spu.put(16 * 20, rig.out, 16, 1);
                        })))
        .contains("bytes [320, 336)");
  }

  @Test
  void freeingABufferInFlight() {
    assertThat(
            report(
                Kind.RACE,
                rig ->
                    rig.run(
                        (spu, _) -> {
                          int buffer = spu.allocate(16);
                          spu.put(buffer, rig.out, 16, 0);
                          spu.free(buffer);
                        })))
        .contains("SPE 0: free");
  }

  @Test
  void aProxyCommandPendingAtClose() {
    assertThat(
            report(
                Kind.EARLY_EXIT,
                rig -> {
                  rig.spe(1).proxy().put(0, rig.out, 16, 2);
                  rig.cell.close();
                }))
        .contains("the proxy queue of SPE 1: put with tag 2");
  }

  @Test
  void signalBeforeData() {
    assertThat(
            report(
                Kind.RACE,
                rig ->
                    rig.run(
                        (spu, _) -> {
                          spu.put(0, rig.out, 16, 0);
                          spu.sendSignal(rig.spe(1).signalAddress(ONE), 1, 0, NONE);
                          spu.awaitAll(1);
                        },
                        (spu, _) -> {
                          spu.readSignal(ONE);
                          spu.get(0, rig.out, 16, 5);
                        })))
        .contains("SPE 0: put with tag 0", "SPE 1: get with tag 5");
  }

  @Test
  void mailboxBeforeData() {
    assertThat(
            report(
                Kind.RACE,
                rig -> {
                  rig.start(
                      (spu, _) -> {
                        spu.put(0, rig.out, 16, 0);
                        spu.writeMailbox(PLAIN, 1);
                        spu.awaitAll(1);
                      });
                  rig.spe(0).readMailbox(PLAIN);
                  rig.cell.reading(rig.out, 16);
                }))
        .contains("the host: reading", "SPE 0: put with tag 0");
  }

  @Test
  void twoSpesWriteTheSameBytes() {
    SpeProgram roundsUp =
        (spu, address) -> {
          spu.put(0, address, 48, 0);
          spu.awaitAll(1);
        };
    assertThat(
            report(
                Kind.RACE,
                rig ->
                    rig.run(
                        (spu, _) -> roundsUp.run(spu, rig.out),
                        (spu, _) -> roundsUp.run(spu, rig.out + 32))))
        .contains("bytes [32, 48) of the segment at 0x");
  }

  @Test
  void aGetFollowsAnUnorderedPutEvenIfTheProgramCatchesTheReport() {
    assertThat(
            report(
                Kind.RACE,
                rig ->
                    rig.run(
                        (spu, _) -> {
                          spu.put(0, rig.out, 16, 0);
                          assertThatThrownBy(() -> spu.get(16, rig.out, 16, 0))
                              .isInstanceOf(SpeCheckException.class);
                        })))
        .contains("of the segment");
  }

  @Test
  void aFifthRawWriteEvenIfTheReaderKeepsUp() {
    assertThat(
            report(
                Kind.LOST_MESSAGE,
                rig -> {
                  List.of(1, 2, 3, 4).forEach(rig.spe(0)::overwriteMailbox);
                  var read = new CompletableFuture<Integer>();
                  rig.start((spu, _) -> read.complete(spu.readMailbox()));
                  read.join();
                  rig.spe(0).overwriteMailbox(5);
                }))
        .contains("inbound mailbox of SPE 0", "overwriteMailbox");
  }

  private static void twoSenders(Rig rig) {
    SpeProgram send = (spu, _) -> spu.sendSignal(rig.spe(0).signalAddress(TWO), 4, 0, NONE);
    rig.run((spu, _) -> spu.readSignal(TWO), send, send);
  }

  @Test
  void twoSendersOverwriteASignal() {
    assertThat(report(Kind.LOST_MESSAGE, SeededBugTest::twoSenders))
        .contains("signal 2 of SPE 0", "SPE 1: sendSignal", "SPE 2: sendSignal");
  }

  @Test
  void repeatsOfABitCollapse() {
    assertThat(
            report(
                Kind.LOST_MESSAGE,
                rig -> {
                  rig.spe(0).signalMode(TWO, Signal.Mode.OR);
                  twoSenders(rig);
                }))
        .contains("bit 2");
  }

  @Test
  void everyoneWaits() {
    assertThat(
            report(
                Kind.DEADLOCK,
                1,
                rig -> {
                  rig.start((spu, _) -> spu.readMailbox(), (spu, _) -> spu.readSignal(ONE));
                  rig.spe(0).readMailbox(PLAIN);
                }))
        .containsSubsequence(
            "the host waits for a word in the outbound mailbox of SPE 0",
            "SPE 0 waits for a word in the inbound mailbox",
            "SeededBugTest.java",
            "SPE 1 waits for signal 1");
  }

  @Test
  void aBusyHostThreadIsNoDeadlock() throws Exception {
    try (Rig rig = new Rig(Mode.CHECKED, 1)) {
      rig.start((spu, _) -> spu.writeMailbox(PLAIN, spu.readMailbox()));
      var reply = CompletableFuture.supplyAsync(() -> rig.spe(0).readMailbox(PLAIN));
      Thread.sleep(700);
      rig.spe(0).writeMailbox(9);
      assertThat(reply.get()).isEqualTo(9);
    }
  }

  @Test
  void aConditionalStoreWithItsStatusReadTheWrongWayRound() {
    assertThat(
            report(
                Kind.NO_RETRY,
                rig ->
                    rig.run(
                        (spu, _) -> {
                          do {
                            spu.getAndReserve(0, rig.out);
                          } while (spu.putConditional(0, rig.out));
                        })))
        .contains("SPE 0: putConditional", "SeededBugTest.java");
  }

  @Test
  void busyDataInALockLine() {
    assertThat(
            report(
                Kind.RACE,
                rig ->
                    rig.run(
                        (spu, _) -> spu.getAndReserve(0, rig.out),
                        (spu, _) -> {
                          spu.put(0, rig.out + 64, 16, 0);
                          spu.awaitAll(1);
                        })))
        .contains("bytes [64, 80)", "lock line");
  }
}
