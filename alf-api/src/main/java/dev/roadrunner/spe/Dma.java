package dev.roadrunner.spe;

/**
 * A queue of an MFC. A command may take effect at any time until a wait reports its tag complete,
 * and commands run in any order unless an {@link Order} says otherwise. Issuing into a full queue
 * first completes a command.
 *
 * <p>A transfer has 0, 1, 2, 4 or 8 bytes, aligned to its size, or a multiple of 16 up to {@link
 * #MAX_BYTES}, aligned to 16. Its two addresses agree in their low four bits. Tags are 0 to 31, and
 * bit t of a mask selects tag t. A command that breaks a rule throws {@link DmaException}.
 */
public interface Dma {
  /** The size of the largest transfer. */
  int MAX_BYTES = 16 << 10;

  /** Fills local store from an effective address. */
  default void get(int local, long address, int bytes, int tag) {
    get(local, address, bytes, tag, Order.NONE);
  }

  /** As {@link #get(int, long, int, int)}, in a fenced or barrier form. */
  void get(int local, long address, int bytes, int tag, Order order);

  /** Copies local store to an effective address. The source must stay intact until complete. */
  default void put(int local, long address, int bytes, int tag) {
    put(local, address, bytes, tag, Order.NONE);
  }

  /** As {@link #put(int, long, int, int)}, in a fenced or barrier form. */
  void put(int local, long address, int bytes, int tag, Order order);

  /** Makes all later commands of this queue wait for all earlier ones, whatever their tags. */
  void barrier(int tag);

  /** Returns once every selected tag group is complete. */
  void awaitAll(int mask);

  /** Returns the selected groups that are complete, once there is one. An unused group is. */
  int awaitAny(int mask);

  /** Returns the selected groups that are complete now. Polling again lets commands progress. */
  int pollTags(int mask);

  /** The number of commands that the queue has room for. */
  int freeSlots();
}
