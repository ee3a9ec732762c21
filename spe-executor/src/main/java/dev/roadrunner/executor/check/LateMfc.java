package dev.roadrunner.executor.check;

import dev.roadrunner.executor.mfc.DmaList;
import dev.roadrunner.executor.mfc.Mfc;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Holds each transfer back until its own tag is awaited, and then runs the newest first. */
class LateMfc implements Mfc {
  private static final class Held {
    boolean put;
    long local;
    MemorySegment main = MemorySegment.NULL;
    long offset;
    long bytes;
    @Nullable DmaList list;
    int tag;

    void span(long offset, long bytes) {
      this.offset = offset;
      this.bytes = bytes;
      list = null;
    }

    void runOn(Mfc mfc) {
      if (list == null && put) {
        mfc.put(local, main, offset, bytes, tag);
      } else if (list == null) {
        mfc.get(local, main, offset, bytes, tag);
      } else if (put) {
        mfc.putList(local, main, list, tag);
      } else {
        mfc.getList(local, main, list, tag);
      }
      mfc.await(1 << tag);
    }
  }

  private final Mfc mfc;

  /** The transfers that wait, oldest first, and beyond them spare ones. */
  private final List<Held> held = new ArrayList<>();

  private int count;

  LateMfc(Mfc mfc) {
    this.mfc = mfc;
  }

  @Override
  public void get(long local, MemorySegment main, long offset, long bytes, int tag) {
    hold(false, local, main, tag).span(offset, bytes);
  }

  @Override
  public void put(long local, MemorySegment main, long offset, long bytes, int tag) {
    hold(true, local, main, tag).span(offset, bytes);
  }

  @Override
  public void getList(long local, MemorySegment main, DmaList list, int tag) {
    hold(false, local, main, tag).list = list;
  }

  @Override
  public void putList(long local, MemorySegment main, DmaList list, int tag) {
    hold(true, local, main, tag).list = list;
  }

  private Held hold(boolean put, long local, MemorySegment main, int tag) {
    Objects.checkIndex(tag, Integer.SIZE);
    if (count == held.size()) {
      held.add(new Held());
    }
    Held transfer = held.get(count++);
    transfer.put = put;
    transfer.local = local;
    transfer.main = main;
    transfer.tag = tag;
    return transfer;
  }

  @Override
  public void await(int tags) {
    for (int i = count - 1; i >= 0; i--) {
      if ((tags >>> held.get(i).tag & 1) != 0) {
        held.get(i).runOn(mfc);
      }
    }
    drop(tags);
  }

  @Override
  public void abandon(int tags) {
    drop(tags);
    mfc.abandon(tags);
  }

  private void drop(int tags) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if ((tags >>> held.get(i).tag & 1) == 0) {
        Collections.swap(held, kept++, i);
      }
    }
    count = kept;
  }
}
