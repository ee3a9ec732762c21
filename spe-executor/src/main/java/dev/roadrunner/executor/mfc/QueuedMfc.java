package dev.roadrunner.executor.mfc;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An MFC whose queue is run by the SPE's own thread, as a CPU has no DMA engine and a helper thread
 * would fill the wrong cache. For the same reason a put runs at the next wait of any tag, while its
 * data is still cached, and a get only when it is needed.
 */
public final class QueuedMfc implements Mfc {
  /** How many commands can wait. One more makes an earlier one run. */
  public static final int QUEUE_DEPTH = 16;

  private static final class Command {
    boolean put;
    int tag;
    long local;
    @Nullable MemorySegment main;
    long offset;
    long bytes;
    @Nullable DmaList list;
  }

  private final MemorySegment store;
  private final Command[] queue = new Command[QUEUE_DEPTH];

  /** A bit for each slot of the queue that holds a command. */
  private int pending;

  /** The bits of {@link #pending} that are puts. */
  private int puts;

  /** For each tag, its bits of {@link #pending}. */
  private final int[] tagged = new int[Integer.SIZE];

  /** Makes the controller of a local store. */
  public QueuedMfc(MemorySegment store) {
    this.store = store;
    Arrays.setAll(queue, _ -> new Command());
  }

  @Override
  public void get(long local, MemorySegment main, long offset, long bytes, int tag) {
    issue(false, local, main, offset, bytes, null, tag);
  }

  @Override
  public void put(long local, MemorySegment main, long offset, long bytes, int tag) {
    issue(true, local, main, offset, bytes, null, tag);
  }

  @Override
  public void getList(long local, MemorySegment main, DmaList list, int tag) {
    issue(false, local, main, 0, 0, list, tag);
  }

  @Override
  public void putList(long local, MemorySegment main, DmaList list, int tag) {
    issue(true, local, main, 0, 0, list, tag);
  }

  @Override
  public void await(int tags) {
    run(puts);
    run(slots(tags));
  }

  @Override
  public void abandon(int tags) {
    for (int left = slots(tags); left != 0; left &= left - 1) {
      clear(Integer.numberOfTrailingZeros(left));
    }
  }

  private void issue(
      boolean put,
      long local,
      MemorySegment main,
      long offset,
      long bytes,
      @Nullable DmaList list,
      int tag) {
    Objects.checkIndex(tag, Integer.SIZE);
    if (Integer.bitCount(pending) == QUEUE_DEPTH) {
      run(1);
    }
    int slot = Integer.numberOfTrailingZeros(~pending);
    Command command = queue[slot];
    command.put = put;
    command.tag = tag;
    command.local = local;
    command.main = main;
    command.offset = offset;
    command.bytes = bytes;
    command.list = list;
    pending |= 1 << slot;
    puts |= put ? 1 << slot : 0;
    tagged[tag] |= 1 << slot;
  }

  private int slots(int tags) {
    int found = 0;
    for (int left = pending == 0 ? 0 : tags; left != 0; left &= left - 1) {
      found |= tagged[Integer.numberOfTrailingZeros(left)];
    }
    return found;
  }

  private void run(int slots) {
    for (int left = slots; left != 0; left &= left - 1) {
      int slot = Integer.numberOfTrailingZeros(left);
      Command command = queue[slot];
      MemorySegment main = requireNonNull(command.main);
      DmaList list = command.list;
      clear(slot);
      if (list != null) {
        list.transfer(command.put, store, command.local, main);
      } else if (command.put) {
        MemorySegment.copy(store, command.local, main, command.offset, command.bytes);
      } else {
        MemorySegment.copy(main, command.offset, store, command.local, command.bytes);
      }
    }
  }

  /** An idle MFC must not keep a finished task's data alive. */
  private void clear(int slot) {
    Command command = queue[slot];
    command.main = null;
    command.list = null;
    int others = ~(1 << slot);
    pending &= others;
    puts &= others;
    tagged[command.tag] &= others;
  }
}
