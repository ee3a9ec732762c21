package dev.roadrunner.executor.program;

import dev.roadrunner.executor.program.sync.Mailbox;
import dev.roadrunner.executor.program.sync.Party;
import dev.roadrunner.executor.program.sync.SignalRegister;
import dev.roadrunner.spe.Outbox;
import dev.roadrunner.spe.Signal;

/** The mailboxes and signal registers of one SPE. */
final class Channels {
  private static final int INBOX_WORDS = 4;

  final Mailbox inbox;
  private final Mailbox plain;
  private final Mailbox interrupt;
  private final SignalRegister one;
  private final SignalRegister two;

  Channels(Party spe) {
    Party host = spe.monitor().host();
    inbox = new Mailbox("the inbound mailbox of " + spe, INBOX_WORDS, host, spe);
    plain = new Mailbox("the outbound mailbox of " + spe, 1, spe, host);
    interrupt = new Mailbox("the interrupt mailbox of " + spe, 1, spe, host);
    one = new SignalRegister("signal 1 of " + spe, spe);
    two = new SignalRegister("signal 2 of " + spe, spe);
  }

  Mailbox outbox(Outbox outbox) {
    return switch (outbox) {
      case PLAIN -> plain;
      case INTERRUPT -> interrupt;
    };
  }

  SignalRegister signal(Signal signal) {
    return switch (signal) {
      case ONE -> one;
      case TWO -> two;
    };
  }
}
