package dev.roadrunner.spe;

import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * A group of SPEs that run programs, and the effective addresses that they share. Any thread may
 * call it, except those of its own programs.
 *
 * <p>The first program that throws, or the first finding of the checker, fails the whole cell. The
 * other programs are stopped, and the host's calls, waiting or not, throw {@link
 * ProgramFailedException} or {@link SpeCheckException}. A failed cell can only be closed.
 *
 * <p>Every wait of the host throws {@link dev.roadrunner.alf.WaitInterruptedException} if
 * interrupted, and its timed form throws {@link dev.roadrunner.alf.WaitTimeoutException}.
 */
public interface Cell extends AutoCloseable {
  /** The number of SPEs. */
  int spes();

  /** The host's handle on an SPE, counted from 0. */
  SpeContext spe(int index);

  /**
   * Maps a segment, on or off the heap, and returns the effective address of its first byte: a
   * multiple of 4 GB that is never used again. The caller still owns the segment, and must keep it
   * alive while it is registered.
   *
   * @throws IllegalArgumentException if it overlaps a registered segment, is confined to a thread,
   *     or has been freed
   */
  long register(MemorySegment segment);

  /** Unmaps the segment for which {@link #register} returned this address. */
  void unregister(long address);

  /**
   * A read-only view of mapped memory. In {@code CHECKED} the call counts as a load of these bytes
   * by the host, so a transfer that may still be writing them is reported.
   */
  MemorySegment reading(long address, long bytes);

  /** As {@link #reading}, but the view is writable and the call counts as a store. */
  MemorySegment writing(long address, long bytes);

  /**
   * Changes a 128-byte lock line atomically, and cancels reservations on it. The action gets a
   * copy, runs under the cell's lock, and must not block.
   */
  void updateLine(long address, Consumer<MemorySegment> action);

  /** Blocks until no program runs. All that the programs did happens before it returns. */
  void join();

  /** As {@link #join()}, with a time limit. */
  void join(Duration timeout);

  /**
   * Lets programs end, then stops their threads and frees the local stores. It stops waiting once
   * all of them are blocked, or after the pool's close timeout. Closing again does nothing.
   *
   * @throws dev.roadrunner.alf.AlfException if a program had to be cut short, or if the cell failed
   *     and no call has said so yet. The cell is closed all the same.
   */
  @Override
  void close();
}
