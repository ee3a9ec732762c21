package dev.roadrunner.executor.check;

import dev.roadrunner.executor.mfc.DmaList;
import dev.roadrunner.executor.mfc.Mfc;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Holds each transfer back until its own tag is awaited, and then runs the newest first. */
final class LateMfc implements Mfc {
  private record Held(int tagBit, Runnable issue) {}

  private final Mfc mfc;
  private final List<Held> held = new ArrayList<>();

  LateMfc(Mfc mfc) {
    this.mfc = mfc;
  }

  @Override
  public void get(long local, MemorySegment main, long offset, long bytes, int tag) {
    hold(tag, () -> mfc.get(local, main, offset, bytes, tag));
  }

  @Override
  public void put(long local, MemorySegment main, long offset, long bytes, int tag) {
    hold(tag, () -> mfc.put(local, main, offset, bytes, tag));
  }

  @Override
  public void getList(long local, MemorySegment main, DmaList list, int tag) {
    hold(tag, () -> mfc.getList(local, main, list, tag));
  }

  @Override
  public void putList(long local, MemorySegment main, DmaList list, int tag) {
    hold(tag, () -> mfc.putList(local, main, list, tag));
  }

  private void hold(int tag, Runnable issue) {
    held.add(new Held(1 << Objects.checkIndex(tag, Integer.SIZE), issue));
  }

  @Override
  public void await(int tags) {
    for (int i = held.size() - 1; i >= 0; i--) {
      if ((held.get(i).tagBit() & tags) != 0) {
        Held transfer = held.remove(i);
        transfer.issue().run();
        mfc.await(transfer.tagBit());
      }
    }
  }

  @Override
  public void abandon(int tags) {
    held.removeIf(transfer -> (transfer.tagBit() & tags) != 0);
    mfc.abandon(tags);
  }
}
