package dev.roadrunner.executor.program.dma;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.executor.program.sync.Party;
import dev.roadrunner.executor.program.sync.Port;
import dev.roadrunner.spe.Dma;
import dev.roadrunner.spe.DmaException;
import dev.roadrunner.spe.Order;
import dev.roadrunner.spe.SpeCheckException.Kind;
import dev.roadrunner.spe.Spu;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One queue of an MFC, run by whoever issues into it, one thread at a time. It holds back stalled
 * lists and what is ordered behind them, and gives all else to its mover. Only the issuer can end a
 * stall, so a wait here either returns without blocking or is a deadlock.
 */
public final class DmaQueue implements Dma {
  private static final int SPU_DEPTH = 16;
  private static final int PROXY_DEPTH = 8;

  private enum State {
    READY,
    STALLED,
    /** Stalled, and the program has been told. */
    NOTIFIED
  }

  private static final class Entry {
    final Command command;
    State state = State.READY;

    Entry(Command command) {
      this.command = command;
    }
  }

  private final int depth;
  private final Party issuer;
  private final AddressSpace space;
  private final Region store;
  private final MemorySegment local;
  private final Mover mover;
  private final Ordering ordering = new Ordering();
  private final List<Entry> held = new ArrayList<>();

  /** Whether nothing is outstanding and nothing is checked, so a transfer is just a copy. */
  private boolean direct;

  private DmaQueue(
      String name,
      int row,
      int depth,
      Party issuer,
      AddressSpace space,
      Region store,
      Arena arena) {
    this.depth = depth;
    this.issuer = issuer;
    this.space = space;
    this.store = store;
    this.local = store.memory();
    this.direct = !issuer.monitor().isChecked();
    this.mover =
        direct ? new PromptMover(issuer, local) : new LateMover(name, row, issuer, store, arena);
  }

  /** The queue of an SPE's program. */
  public static DmaQueue ofSpu(Party spe, AddressSpace space, Region store, Arena arena) {
    var queue = new DmaQueue(spe.toString(), spe.row(), SPU_DEPTH, spe, space, store, arena);
    spe.whenIdle(queue.mover::flush);
    return queue;
  }

  /** The host's queue to one of {@code spes} SPEs. */
  public static DmaQueue ofProxy(
      Party spe, int spes, AddressSpace space, Region store, Arena arena) {
    String name = "the proxy queue of " + spe;
    Party host = spe.monitor().host();
    return new DmaQueue(name, spe.row() + spes, PROXY_DEPTH, host, space, store, arena);
  }

  @Override
  public void get(int to, long address, int bytes, int tag, Order order) {
    Region region = admit(false, to, address, bytes, tag);
    if (direct && order == Order.NONE && bytes > 0) {
      MemorySegment.copy(region.memory(), AddressSpace.offset(address), local, to, bytes);
    } else {
      transfer(false, to, region, address, bytes, tag, order);
    }
  }

  @Override
  public void put(int from, long address, int bytes, int tag, Order order) {
    Region region = admit(true, from, address, bytes, tag);
    if (direct && order == Order.NONE && bytes > 0) {
      MemorySegment.copy(local, from, region.memory(), AddressSpace.offset(address), bytes);
    } else {
      transfer(true, from, region, address, bytes, tag, order);
    }
  }

  /** Applies the rules, and returns the far side. An empty transfer needs none. */
  private Region admit(boolean outward, int at, long address, int bytes, int tag) {
    Rules.requireTag(tag);
    Rules.requireTransfer(at, address, bytes);
    store.require(at, bytes, false);
    return bytes == 0 ? store : space.resolve(address, bytes, outward);
  }

  private void transfer(
      boolean outward, int at, Region region, long address, int bytes, int tag, Order order) {
    requireNonNull(order, "order");
    var piece = new Leg.Piece(at, region, AddressSpace.offset(address), bytes);
    if (!direct) {
      List<Leg.Piece> pieces = bytes == 0 ? List.of() : List.of(piece);
      issue(outward ? "put" : "get", tag, order, Leg.of(outward, pieces, null));
    } else if (bytes > 0) {
      // Whoever polls for these bytes must also see those of the commands before.
      VarHandle.fullFence();
      PromptMover.copy(outward, local, piece);
    }
  }

  /** Issues a gather, or a scatter if {@code outward}. */
  public void list(
      boolean outward, int at, long address, int list, int listBytes, int tag, Order order) {
    var walk = new ListWalk(space, store, outward, at, address, new Leg.Span(list, listBytes));
    issue(outward ? "putList" : "getList", tag, order, walk);
  }

  /** Issues a word for a register. */
  public void sendSignal(long address, int word, int tag, Order order) {
    Port port = space.port(address);
    Leg.Delivery delivery = (send, start) -> port.deliver(word, issuer, send, start);
    issue("sendSignal", tag, order, Leg.of(true, List.of(), delivery));
  }

  /** Issues a fenced, atomic store of a lock line. */
  public void putLine(LockLines lines, int from, long address, int tag) {
    Rules.requireLine(from, address);
    Region region = admit(true, from, address, Spu.LINE_BYTES, tag);
    var piece = new Leg.Piece(from, region, AddressSpace.offset(address), Spu.LINE_BYTES);
    Leg.Delivery delivery = (_, start) -> lines.store(issuer, local, from, region, address, start);
    issue("putUnconditionalQueued", tag, Order.FENCE, Leg.of(true, List.of(piece), delivery));
  }

  @Override
  public void barrier(int tag) {
    Rules.requireTag(tag);
    ordering.barrier();
    issue("barrier", tag, Order.NONE, Leg.of(true, List.of(), null));
  }

  private void issue(String verb, int tag, Order order, Work work) {
    Rules.requireTag(tag);
    requireNonNull(order, "order");
    if (held.size() == depth) {
      throw deadlock("room in its full queue");
    }
    if (room() == 0) {
      mover.retireOne();
    }
    held.add(new Entry(ordering.next(verb, tag, order, issuer.site(), work)));
    release(held.size() - 1);
  }

  /** Starts each entry from {@code first} on that neither is stalled nor follows a held one. */
  private void release(int first) {
    DmaException fault = null;
    for (int i = first; i < held.size(); i++) {
      Entry entry = held.get(i);
      if (entry.state == State.READY && !followsHeld(i)) {
        try {
          entry.state = mover.start(entry.command) ? State.STALLED : State.READY;
        } catch (DmaException e) {
          // A bad list is dropped; what follows it must not be stranded.
          fault = fault == null ? e : fault;
        }
        if (entry.state == State.READY) {
          held.remove(i--);
        }
      }
    }
    direct = held.isEmpty() && !issuer.monitor().isChecked();
    if (fault != null) {
      throw fault;
    }
  }

  private boolean followsHeld(int index) {
    for (int i = 0; i < index; i++) {
      if (held.get(index).command.follows(held.get(i).command)) {
        return true;
      }
    }
    return false;
  }

  private int heldTags() {
    int mask = 0;
    for (Entry entry : held) {
      mask |= 1 << entry.command.tag();
    }
    return mask;
  }

  private int room() {
    return depth - held.size() - mover.inFlight();
  }

  @Override
  public int freeSlots() {
    int room = room();
    if (room == 0) {
      // The caller may be polling for a slot.
      mover.retireOne();
    }
    return room;
  }

  @Override
  public void awaitAll(int mask) {
    if (!direct) {
      if ((heldTags() & mask) != 0) {
        throw deadlock("all tags of mask 0x" + Integer.toHexString(mask));
      }
      mover.complete(ordering.completion(mask));
    }
  }

  @Override
  public int awaitAny(int mask) {
    int candidates = direct ? mask : mask & ~heldTags();
    if (candidates == 0) {
      throw deadlock("any tag of mask 0x" + Integer.toHexString(mask));
    }
    int complete = pollTags(mask);
    if (complete == 0) {
      complete = Integer.highestOneBit(candidates);
      awaitAll(complete);
    }
    return complete;
  }

  @Override
  public int pollTags(int mask) {
    if (direct) {
      return mask;
    }
    int complete = mover.poll(mask & ~heldTags());
    awaitAll(complete);
    return complete;
  }

  /** Whether {@link #pollStalls} would return a tag. */
  public boolean hasStalls() {
    return held.stream().anyMatch(entry -> entry.state == State.STALLED);
  }

  /** Reads and clears the stall status. */
  public int pollStalls() {
    int mask = 0;
    for (Entry entry : held) {
      if (entry.state == State.STALLED) {
        entry.state = State.NOTIFIED;
        mover.completeLeg(entry.command);
        mask |= 1 << entry.command.tag();
      }
    }
    return mask;
  }

  /** As {@link #pollStalls}, for a program that cannot go on without one. */
  public int awaitStalls() {
    if (!hasStalls()) {
      throw deadlock("a list to stall, but none will");
    }
    return pollStalls();
  }

  /** Resumes the stalled lists of a tag. */
  public void acknowledgeStall(int tag) {
    Rules.requireTag(tag);
    for (Entry entry : held) {
      if (entry.state != State.READY && entry.command.tag() == tag) {
        entry.state = State.READY;
        mover.completeLeg(entry.command);
      }
    }
    release(0);
  }

  /** Completes what the issuer has just learned, from a message, to be complete. */
  public void catchUp() {
    mover.catchUp();
  }

  /** Reports what the issuer leaves pending at its end. */
  public void finish() {
    if (!held.isEmpty()) {
      throw issuer
          .monitor()
          .report(Kind.EARLY_EXIT, "early exit: " + issuer + " ended too soon" + stalledLists());
    }
    mover.finish();
  }

  private RuntimeException deadlock(String what) {
    return issuer
        .monitor()
        .report(
            Kind.DEADLOCK,
            "deadlock: " + issuer + " waits for " + what + issuer.site() + stalledLists());
  }

  private String stalledLists() {
    return held.stream()
        .filter(entry -> entry.state != State.READY)
        .map(entry -> entry.command)
        .map(
            list ->
                "\n  its %s with tag %d is stalled, and not acknowledged%s"
                    .formatted(list.verb(), list.tag(), list.site()))
        .collect(Collectors.joining());
  }
}
