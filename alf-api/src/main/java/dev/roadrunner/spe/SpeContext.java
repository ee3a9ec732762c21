package dev.roadrunner.spe;

import java.time.Duration;
import java.util.OptionalInt;

/**
 * The host's side of one SPE. It is thread-safe, and waits and fails as {@link Cell} describes.
 *
 * <p>What a thread did before it started a program, wrote a mailbox word or sent a signal happens
 * before what the receiver does afterwards. That covers a transfer only if it was waited for.
 */
public interface SpeContext {
  /**
   * Starts a program on a thread of its own. The local store, mailboxes and signals keep what they
   * held; allocations and reserved tags start afresh.
   *
   * @param argument passed to the program; by custom, the address of a control block
   * @throws IllegalStateException if a program is running here
   */
  void start(SpeProgram program, long argument);

  /** Blocks until no program runs here. All that it did happens before this returns. */
  void join();

  /** As {@link #join()}, with a time limit. */
  void join(Duration timeout);

  /** The effective address of byte 0 of the local store, for transfers by other SPEs. */
  long localStoreAddress();

  /** The effective address of a signal register, for {@link Spu#sendSignal}. */
  long signalAddress(Signal signal);

  /** The effective address at which {@link Spu#sendSignal} acts as {@link #overwriteMailbox}. */
  long mailboxAddress();

  /**
   * The proxy queue: 8 deep, with tags of its own. Directions are still named from the SPE's side.
   * The calling thread moves the data, so its waits depend on no one else.
   */
  Dma proxy();

  /** Adds a word to the 4-word inbound mailbox, and blocks while that is full. */
  void writeMailbox(int word);

  /** As {@link #writeMailbox(int)}, with a time limit. */
  void writeMailbox(int word, Duration timeout);

  /** Adds a word to the inbound mailbox if there is room, and says whether there was. */
  boolean tryWriteMailbox(int word);

  /** The hardware's raw write: it never blocks, and replaces the last word of a full mailbox. */
  void overwriteMailbox(int word);

  /** The number of free words in the inbound mailbox. */
  int mailboxRoom();

  /** Takes the word from an outbound mailbox, and blocks while there is none. */
  int readMailbox(Outbox outbox);

  /** As {@link #readMailbox(Outbox)}, with a time limit. */
  int readMailbox(Outbox outbox, Duration timeout);

  /** Takes the word from an outbound mailbox, if there is one. */
  OptionalInt tryReadMailbox(Outbox outbox);

  /** Sets how a register combines values; {@link Signal.Mode#OVERWRITE} at first. */
  void signalMode(Signal signal, Signal.Mode mode);

  /** Sends a value to a signal register. It never blocks. */
  void signal(Signal signal, int value);

  /** The unread value of a signal register, or 0. Looking does not clear it. */
  int peekSignal(Signal signal);
}
