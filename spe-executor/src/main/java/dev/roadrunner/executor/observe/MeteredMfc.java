package dev.roadrunner.executor.observe;

import dev.roadrunner.executor.mfc.DmaList;
import dev.roadrunner.executor.mfc.Mfc;
import dev.roadrunner.executor.mfc.QueuedMfc;
import java.lang.foreign.MemorySegment;

/**
 * Times an MFC's waits, and counts bytes once they have moved: a read-ahead that is abandoned
 * counts for nothing.
 */
final class MeteredMfc implements Mfc {
  private final Mfc mfc;
  private final SpeMeter meter;

  // What is outstanding for each tag.
  private final long[] bytesIn = new long[Integer.SIZE];
  private final long[] bytesOut = new long[Integer.SIZE];
  private final int[] commands = new int[Integer.SIZE];

  private int outstanding;
  private int getTags;
  private int putTags;

  MeteredMfc(Mfc mfc, SpeMeter meter) {
    this.mfc = mfc;
    this.meter = meter;
  }

  @Override
  public void get(long local, MemorySegment main, long offset, long bytes, int tag) {
    issuing();
    mfc.get(local, main, offset, bytes, tag);
    issuedGet(tag, bytes);
  }

  @Override
  public void put(long local, MemorySegment main, long offset, long bytes, int tag) {
    issuing();
    mfc.put(local, main, offset, bytes, tag);
    issuedPut(tag, bytes);
  }

  @Override
  public void getList(long local, MemorySegment main, DmaList list, int tag) {
    issuing();
    mfc.getList(local, main, list, tag);
    issuedGet(tag, list.bytes());
  }

  @Override
  public void putList(long local, MemorySegment main, DmaList list, int tag) {
    issuing();
    mfc.putList(local, main, list, tag);
    issuedPut(tag, list.bytes());
  }

  @Override
  public void await(int tags) {
    // Any wait runs the queued puts first. Asking for them apart tells their time from the gets'.
    complete(putTags);
    complete(tags & getTags);
  }

  @Override
  public void abandon(int tags) {
    mfc.abandon(tags);
    forget(tags);
  }

  private void issuing() {
    if (outstanding >= QueuedMfc.QUEUE_DEPTH) {
      meter.waitStarted();
    }
  }

  private void issuedGet(int tag, long bytes) {
    getTags |= 1 << tag;
    bytesIn[tag] += bytes;
    issued(tag);
  }

  private void issuedPut(int tag, long bytes) {
    putTags |= 1 << tag;
    bytesOut[tag] += bytes;
    issued(tag);
  }

  private void issued(int tag) {
    if (outstanding >= QueuedMfc.QUEUE_DEPTH) {
      meter.waitEnded(0, 0, 0);
    }
    outstanding++;
    commands[tag]++;
  }

  private void complete(int tags) {
    if (tags != 0) {
      meter.waitStarted();
      mfc.await(tags);
      meter.waitEnded(tags, sum(bytesIn, tags), sum(bytesOut, tags));
      forget(tags);
    }
  }

  private static long sum(long[] bytes, int tags) {
    long total = 0;
    for (int left = tags; left != 0; left &= left - 1) {
      total += bytes[Integer.numberOfTrailingZeros(left)];
    }
    return total;
  }

  private void forget(int tags) {
    for (int left = tags & (getTags | putTags); left != 0; left &= left - 1) {
      int tag = Integer.numberOfTrailingZeros(left);
      outstanding -= commands[tag];
      commands[tag] = 0;
      bytesIn[tag] = 0;
      bytesOut[tag] = 0;
    }
    getTags &= ~tags;
    putTags &= ~tags;
  }
}
