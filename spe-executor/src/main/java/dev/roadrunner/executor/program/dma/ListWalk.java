package dev.roadrunner.executor.program.dma;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.roadrunner.executor.store.LocalStore;
import dev.roadrunner.spe.DmaException;
import dev.roadrunner.spe.ListElement;
import java.util.ArrayList;
import java.util.List;

/** Reads a list from local store a leg at a time, so elements rewritten in a stall take effect. */
final class ListWalk implements Work {
  private final AddressSpace space;
  private final Region store;
  private final boolean outward;
  private final long highAddress;
  private final int list;
  private final int end;
  private int element;
  private int slot;

  ListWalk(
      AddressSpace space, Region store, boolean outward, int local, long address, Leg.Span list) {
    Rules.requireList(list.local(), list.bytes());
    store.require(list.local(), list.bytes(), false);
    this.space = space;
    this.store = store;
    this.outward = outward;
    this.highAddress = address - ListElement.lowAddress(address);
    this.list = list.local();
    this.end = list.local() + list.bytes();
    this.element = list.local();
    this.slot = local;
  }

  @Override
  public Leg.Span unread() {
    return new Leg.Span(element, end - element);
  }

  @Override
  public Leg nextLeg() {
    int first = element;
    List<Leg.Piece> pieces = new ArrayList<>();
    boolean stalls = false;
    while (element < end && !stalls) {
      long word = store.memory().get(JAVA_LONG, element);
      if (ListElement.bytes(word) > 0) {
        pieces.add(piece(highAddress | ListElement.lowAddress(word), ListElement.bytes(word)));
      }
      element += Long.BYTES;
      stalls = ListElement.stalls(word) && element < end;
    }
    return new Leg(outward, pieces, new Leg.Span(first, element - first), stalls, null);
  }

  private Leg.Piece piece(long address, int bytes) {
    int local =
        bytes < Rules.QUADWORD
            ? (slot & -Rules.QUADWORD) | (int) (address & (Rules.QUADWORD - 1))
            : slot;
    try {
      Rules.requireTransfer(local, address, bytes);
      store.require(local, bytes, false);
      Region region = space.resolve(address, bytes, outward);
      slot = (int) LocalStore.alignUp((long) local + bytes, Rules.QUADWORD);
      return new Leg.Piece(local, region, AddressSpace.offset(address), bytes);
    } catch (DmaException e) {
      int index = (element - list) / Long.BYTES;
      throw (DmaException)
          new DmaException(e.getMessage() + " (list element " + index + ")").initCause(e);
    }
  }
}
