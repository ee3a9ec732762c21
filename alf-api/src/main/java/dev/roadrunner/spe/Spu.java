package dev.roadrunner.spe;

import java.lang.foreign.MemorySegment;
import java.util.Set;

/**
 * A running program's side of its SPE, with a DMA queue 16 commands deep. Only the program's own
 * thread may call it, and only until the program returns.
 *
 * <p>If the cell fails or closes, calls throw an {@link Error} that unwinds the program. A wait
 * that only the program itself could satisfy throws {@link SpeCheckException} in every mode.
 */
public interface Spu extends Dma {
  /** The size and alignment of a lock line. */
  int LINE_BYTES = 128;

  /** The rate of the decrementer, which is that of the PlayStation 3. */
  long TICKS_PER_SECOND = 79_800_000;

  /** What {@link #awaitEvents} can wait for. */
  enum Event {
    /** The inbound mailbox holds a word. */
    MAILBOX,
    /** The plain outbound mailbox is empty. */
    OUTBOX_ROOM,
    /** The interrupt mailbox is empty. */
    INTERRUPT_OUTBOX_ROOM,
    /** Signal 1 is pending. */
    SIGNAL_ONE,
    /** Signal 2 is pending. */
    SIGNAL_TWO,
    /** A list has stalled, and the stall status has not been read. */
    LIST_STALL,
    /** The decrementer has passed below zero. Reported once for each time. */
    DECREMENTER,
    /** Someone else has stored to the reserved line. Reported once. */
    RESERVATION_LOST
  }

  /** The number of this SPE in its cell. */
  int index();

  /** The whole local store, in the machine's byte order. A local address is an offset into it. */
  MemorySegment localStore();

  /**
   * A read-only view of part of the local store. In {@code CHECKED} the call counts as a load of
   * these bytes, so a transfer that may still be writing them is reported for certain.
   */
  MemorySegment reading(int local, int bytes);

  /** As {@link #reading}, but the view is writable and the call counts as a store. */
  MemorySegment writing(int local, int bytes);

  /**
   * Reserves local store, aligned to 128 bytes and not cleared, and returns its local address.
   *
   * @throws dev.roadrunner.alf.LocalStoreOverflowException if it does not fit
   */
  default int allocate(int bytes) {
    return allocate(bytes, LINE_BYTES);
  }

  /** As {@link #allocate(int)}, aligned to a power of two of at most 4,096. */
  int allocate(int bytes, int alignment);

  /** Releases an allocation and all later ones, as leaving a function would. */
  void free(int local);

  /** Reserves a run of tags that no other caller has reserved, and returns the first. */
  int reserveTags(int count);

  /** Gives back reserved tags. */
  void releaseTags(int first, int count);

  /**
   * Gathers into local store. Each element of the list takes a fresh 16-byte-aligned slot; one
   * under 16 bytes sits at its address's offset within the slot.
   *
   * @param address gives the high half of every element's address
   * @param list the local address of up to 2,048 {@link ListElement}s, a multiple of 8
   * @param listBytes eight times the number of elements
   */
  void getList(int local, long address, int list, int listBytes, int tag, Order order);

  /** Scatters from local store; the reverse of {@link #getList}. */
  void putList(int local, long address, int list, int listBytes, int tag, Order order);

  /**
   * Returns and clears the mask of tags whose lists have stalled. Such a list has transferred its
   * elements up to the flagged one, and the later ones may be rewritten.
   */
  int awaitStalls();

  /** As {@link #awaitStalls}, but returns 0 if no list has stalled. */
  int pollStalls();

  /** Resumes the stalled lists of a tag, given by its number. */
  void acknowledgeStall(int tag);

  /** Takes a word from the inbound mailbox, and blocks while there is none. */
  int readMailbox();

  /** The number of words in the inbound mailbox. */
  int mailboxCount();

  /** Writes a one-word outbound mailbox, and blocks while it is full. No transfer is waited for. */
  void writeMailbox(Outbox outbox, int word);

  /** 1 if an outbound mailbox is empty, and otherwise 0. */
  int mailboxRoom(Outbox outbox);

  /** Blocks until a signal is pending, then returns and clears its value. */
  int readSignal(Signal signal);

  /** Whether {@link #readSignal} would return at once. */
  boolean hasSignal(Signal signal);

  /**
   * Queues a value for a {@link SpeContext#signalAddress} or {@link SpeContext#mailboxAddress}. Its
   * reader sees the transfers that this command is ordered after.
   */
  void sendSignal(long address, int value, int tag, Order order);

  /** Loads a lock line at once and reserves it, in place of any earlier reservation. */
  void getAndReserve(int local, long address);

  /**
   * Stores a lock line atomically if it is still reserved, and returns true if so. The reservation
   * ends either way. It may fail for no reason, so retry from {@link #getAndReserve}.
   */
  boolean putConditional(int local, long address);

  /** Stores a lock line atomically and at once. */
  void putUnconditional(int local, long address);

  /** Queues an atomic store of a lock line, fenced behind the earlier commands with its tag. */
  void putUnconditionalQueued(int local, long address, int tag);

  /** Sets the decrementer, which starts at 0 and falls modulo 2^32. */
  void writeDecrementer(int value);

  /** The decrementer. Elapsed ticks are the earlier reading minus the later. */
  int readDecrementer();

  /** Blocks until at least one of these events is pending, and returns those that are. */
  Set<Event> awaitEvents(Set<Event> events);

  /** Those of these events that are pending now. */
  Set<Event> pollEvents(Set<Event> events);
}
