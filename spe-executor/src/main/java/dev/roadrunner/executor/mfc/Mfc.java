package dev.roadrunner.executor.mfc;

import java.lang.foreign.MemorySegment;

/**
 * An SPE's DMA engine. Issuing only queues a command: it reads and writes at any time until its tag
 * is awaited, in any order with other commands, so its buffer and list must stay untouched until
 * then. Only the thread that runs the SPE calls it. Tags are from 0 to 31.
 */
public interface Mfc {
  /** Copies from main memory to the local store. */
  void get(long local, MemorySegment main, long offset, long bytes, int tag);

  /** Copies from the local store to main memory. */
  void put(long local, MemorySegment main, long offset, long bytes, int tag);

  /** Gathers a list's elements. */
  void getList(long local, MemorySegment main, DmaList list, int tag);

  /** Scatters a list's elements. */
  void putList(long local, MemorySegment main, DmaList list, int tag);

  /** Returns once every command whose tag's bit is set in {@code tags} has completed. */
  void await(int tags);

  /** Drops the commands with these tags that have not run. */
  void abandon(int tags);
}
