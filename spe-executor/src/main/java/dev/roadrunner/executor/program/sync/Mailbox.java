package dev.roadrunner.executor.program.sync;

import dev.roadrunner.executor.program.check.Clock;
import dev.roadrunner.executor.program.check.Operation;
import dev.roadrunner.executor.program.check.Site;
import dev.roadrunner.executor.program.sync.Monitor.Hold;
import dev.roadrunner.spe.SpeCheckException.Kind;
import java.util.Arrays;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A bounded queue of words. Knowledge flows both ways: a word carries its writer's clock, and a
 * free slot carries that of the reader who emptied it.
 */
public final class Mailbox implements Port {
  private static final class Slot {
    int word;
    Clock clock = Clock.ZERO;
    @Nullable Operation lastRead;
  }

  private final Monitor monitor;
  private final Party writer;
  private final Party reader;
  private final String name;
  private final String forWord;
  private final String forRoom;
  private final Slot[] slots;
  private int head;
  private int count;

  /** Makes an empty mailbox. */
  public Mailbox(String name, int words, Party writer, Party reader) {
    this.monitor = reader.monitor;
    this.writer = writer;
    this.reader = reader;
    this.name = name;
    this.forWord = "a word in " + name;
    this.forRoom = "room in " + name;
    this.slots = new Slot[words];
    Arrays.setAll(slots, _ -> new Slot());
  }

  /** Whether there is a word. The lock must be held. */
  public boolean hasWord() {
    return count > 0;
  }

  /** Whether there is room. The lock must be held. */
  public boolean hasRoom() {
    return count < slots.length;
  }

  /** Waits for room, and adds a word. */
  public void write(int word, long nanos) {
    try (Hold _ = monitor.enter(writer)) {
      monitor.await(writer, forRoom, this::hasRoom, nanos);
      writer.learn(slot(count).clock);
      append(word, writer.clock());
    }
  }

  /** Adds a word if there is room. */
  public boolean tryWrite(int word) {
    try (Hold _ = monitor.enter(writer)) {
      if (hasRoom()) {
        write(word, 0);
        return true;
      }
    }
    writer.giveWay();
    return false;
  }

  @Override
  public void deliver(int word, Party sender, Operation send, Clock clock) {
    Operation emptied = slot(count).lastRead;
    if (monitor.isChecked() && (!hasRoom() || (emptied != null && !emptied.isOverAt(clock)))) {
      throw monitor.report(
          Kind.LOST_MESSAGE,
          "lost message: %s may be full when this overwrites it%s\nCheck for room first."
              .formatted(name, send));
    }
    if (!hasRoom()) {
      count--;
    }
    append(word, clock);
  }

  private void append(int word, Clock clock) {
    Slot slot = slot(count++);
    slot.word = word;
    slot.clock = clock;
    monitor.wake(reader);
  }

  /** Waits for a word, and takes it. */
  public int read(long nanos) {
    try (Hold _ = monitor.enter(reader)) {
      monitor.await(reader, forWord, this::hasWord, nanos);
      Slot slot = slot(0);
      reader.learn(slot.clock);
      slot.lastRead = Operation.step(name, "read", Site.UNKNOWN, reader.row(), reader.tick());
      slot.clock = reader.clock();
      head = (head + 1) % slots.length;
      count--;
      monitor.wake(writer);
      return slot.word;
    }
  }

  /** Takes a word if there is one. */
  public OptionalInt tryRead() {
    try (Hold _ = monitor.enter(reader)) {
      if (hasWord()) {
        return OptionalInt.of(read(0));
      }
    }
    reader.giveWay();
    return OptionalInt.empty();
  }

  /** The number of words, as the reader sees it. */
  public int count() {
    return look(reader, true);
  }

  /** The number of free slots, as the writer sees it. */
  public int room() {
    return look(writer, false);
  }

  /** Counts the full or the empty slots, and learns what they carry. */
  private int look(Party party, boolean full) {
    int seen;
    try (Hold _ = monitor.enter(party)) {
      seen = full ? count : slots.length - count;
      for (int i = 0; i < seen; i++) {
        party.learn(slot(full ? i : count + i).clock);
      }
    }
    if (seen < slots.length) {
      party.idle();
    }
    if (seen == 0) {
      party.giveWay();
    }
    return seen;
  }

  private Slot slot(int position) {
    return slots[(head + position) % slots.length];
  }
}
