package dev.roadrunner.executor.program.sync;

import dev.roadrunner.executor.program.check.Clock;
import dev.roadrunner.executor.program.check.Operation;

/** A register that takes a word without ever making its sender wait. */
public interface Port {
  /** Delivers a word that was sent knowing {@code clock}. The monitor's lock must be held. */
  void deliver(int word, Party sender, Operation send, Clock clock);

  /** Delivers a word from a party's own thread. */
  default void send(int word, Party sender, String verb) {
    try (Monitor.Hold _ = sender.monitor.enter(sender)) {
      Operation send = sender.step(verb);
      deliver(word, sender, send, sender.clock());
    }
  }
}
