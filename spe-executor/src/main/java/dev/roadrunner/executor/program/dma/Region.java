package dev.roadrunner.executor.program.dma;

import dev.roadrunner.executor.program.check.Access;
import dev.roadrunner.executor.program.check.Access.Use;
import dev.roadrunner.executor.program.check.Clock;
import dev.roadrunner.executor.program.check.History;
import dev.roadrunner.executor.program.check.Operation;
import dev.roadrunner.executor.program.check.Race;
import dev.roadrunner.executor.program.sync.Monitor;
import dev.roadrunner.executor.program.sync.Party;
import dev.roadrunner.spe.DmaException;
import dev.roadrunner.spe.SpeCheckException.Kind;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Memory with an effective address: a registered segment or a local store. */
public final class Region {
  private final Monitor monitor;
  private final String name;
  private final MemorySegment memory;
  private final long base;
  private final History history = new History();

  Region(Monitor monitor, String name, MemorySegment memory, long base) {
    this.monitor = monitor;
    this.name = name;
    this.memory = memory;
    this.base = base;
  }

  /** The bytes. */
  public MemorySegment memory() {
    return memory;
  }

  /** The effective address of the first byte. */
  public long base() {
    return base;
  }

  /** Refuses bytes outside the region, or a store to a read-only one. */
  void require(long offset, long bytes, boolean writes) {
    if (offset < 0 || bytes < 0 || bytes > memory.byteSize() - offset) {
      throw fault(offset, bytes, "lie outside its " + memory.byteSize() + " bytes");
    }
    if (writes && memory.isReadOnly()) {
      throw fault(offset, bytes, "are read-only");
    }
  }

  private DmaException fault(long offset, long bytes, String why) {
    return new DmaException(
        "storage error at effective address 0x%x: %s %s"
            .formatted(base + offset, describe(offset, offset + bytes), why));
  }

  /** A view for a party's own loads or stores, which count as made now. */
  public MemorySegment view(Party party, long offset, long bytes, Use use) {
    touch(party, use.writes() ? "writing" : "reading", offset, bytes, use);
    MemorySegment slice = memory.asSlice(offset, bytes);
    return use.writes() ? slice : slice.asReadOnly();
  }

  /** Checks an access that a party makes at once. */
  public void touch(Party party, String verb, long offset, long bytes, Use use) {
    require(offset, bytes, use.writes());
    if (monitor.isChecked()) {
      Operation step = party.step(verb);
      record(step, party.clock(), offset, bytes, use);
    }
  }

  /** Reports a race, or else finishes the delayed transfers that this access must come after. */
  void record(Operation operation, Clock start, long offset, long bytes, Use use) {
    if (bytes == 0) {
      return;
    }
    List<Operation> predecessors = new ArrayList<>();
    Race race =
        history.record(new Access(operation, use, offset, offset + bytes), start, predecessors);
    if (race != null) {
      throw monitor.report(
          Kind.RACE, "race on " + describe(race.from(), race.to()) + race.details());
    }
    predecessors.forEach(Operation::settle);
  }

  String describe(long from, long to) {
    return "bytes [" + from + ", " + to + ") of " + name;
  }
}
