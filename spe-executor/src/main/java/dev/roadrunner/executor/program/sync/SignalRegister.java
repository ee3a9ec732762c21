package dev.roadrunner.executor.program.sync;

import dev.roadrunner.executor.program.check.Clock;
import dev.roadrunner.executor.program.check.Operation;
import dev.roadrunner.executor.program.sync.Monitor.Hold;
import dev.roadrunner.spe.Signal;
import dev.roadrunner.spe.SpeCheckException.Kind;
import org.jspecify.annotations.Nullable;

/** A word that senders overwrite or combine into, and that its SPE reads and clears. */
public final class SignalRegister implements Port {
  /** A send, and the read that took it. */
  private static final class Sent {
    final int senderRow;
    final Operation send;
    @Nullable Operation read;

    Sent(int senderRow, Operation send) {
      this.senderRow = senderRow;
      this.send = send;
    }
  }

  private final Monitor monitor;
  private final Party reader;
  private final String name;

  /** The last send to claim each bit. One that overwrites claims them all. */
  private final @Nullable Sent[] claims = new Sent[Integer.SIZE];

  private Signal.Mode mode = Signal.Mode.OVERWRITE;
  private boolean pending;
  private int value;
  private Clock carried = Clock.ZERO;

  /** Makes an empty register. */
  public SignalRegister(String name, Party reader) {
    this.monitor = reader.monitor;
    this.reader = reader;
    this.name = name;
  }

  /** Sets the mode, for the host. */
  public void mode(Signal.Mode mode) {
    try (Hold _ = monitor.enter(monitor.host())) {
      this.mode = mode;
    }
  }

  /** The unread value, for the host. */
  public int peek() {
    try (Hold _ = monitor.enter(monitor.host())) {
      monitor.host().learn(carried);
      return value;
    }
  }

  /** Whether a value is unread. The lock must be held. */
  public boolean isPending() {
    return pending;
  }

  @Override
  public void deliver(int word, Party sender, Operation send, Clock clock) {
    if (monitor.isChecked()) {
      claim(mode == Signal.Mode.OR ? word : -1, new Sent(sender.row(), send), clock);
    }
    value = mode == Signal.Mode.OR ? value | word : word;
    pending = true;
    carried = carried.join(clock);
    monitor.wake(reader);
  }

  /** A send is safe only if its sender knew that the last one had been read. */
  private void claim(int bits, Sent sent, Clock clock) {
    for (int rest = bits; rest != 0; rest &= rest - 1) {
      int bit = Integer.numberOfTrailingZeros(rest);
      Sent last = claims[bit];
      claims[bit] = sent;
      if (last == null || (last.read != null && last.read.isOverAt(clock))) {
        continue;
      }
      if (mode == Signal.Mode.OR) {
        throw lost(
            "two sends of bit " + bit + " to " + name + " can collapse into one", last, sent);
      }
      // A lone sender may mean to replace its own value, as with a count of progress.
      if (last.senderRow != sent.senderRow) {
        throw lost("two senders can overwrite each other in " + name, last, sent);
      }
    }
  }

  private RuntimeException lost(String what, Sent last, Sent sent) {
    return monitor.report(
        Kind.LOST_MESSAGE,
        "lost message: %s%s\nUse OR mode with a bit for each sender, and reply before a repeat."
            .formatted(what, last.send.and(sent.send)));
  }

  /** Waits for a value, and takes it. */
  public int read() {
    try (Hold _ = monitor.enter(reader)) {
      monitor.await(reader, name, this::isPending, Monitor.FOREVER);
      reader.learn(carried);
      if (monitor.isChecked()) {
        Operation read = reader.step("readSignal");
        for (Sent sent : claims) {
          if (sent != null && sent.read == null) {
            sent.read = read;
          }
        }
      }
      int taken = value;
      value = 0;
      pending = false;
      carried = Clock.ZERO;
      return taken;
    }
  }
}
