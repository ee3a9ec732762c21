package dev.roadrunner.dacs.trace;

/**
 * One immutable fact of a trace. Later releases add kinds, so a switch needs a default.
 *
 * <p>Times are nanoseconds since the {@link Origin}, on one clock for the whole trace. Elements,
 * pools and tasks are each numbered from 1 throughout the trace, and 0 means none; SPEs are
 * numbered from 0 within their pool.
 *
 * <p>Records are not sorted by time. But an element, a pool or a task is introduced before any
 * record about it, an SPE's records come in the order in which they ended, and a task's {@link
 * TaskEnded} is the last record of its own. So a reader need keep only the unfinished tasks.
 */
public sealed interface TraceRecord {
  /** Kind 1. The wall-clock time of time 0, in microseconds since 1970 UTC. */
  record Origin(long epochMicros) implements TraceRecord {}

  /** Kind 2. A place where work runs, such as a process. The host has no parent. */
  record Element(long element, long parent, String name, long processId) implements TraceRecord {}

  /** Kind 3. A pool of SPEs opened on an element. */
  record PoolOpened(long pool, long element, long time, String mode, int spes, int localStoreBytes)
      implements TraceRecord {}

  /** Kind 4. A pool closed. */
  record PoolClosed(long pool, long time) implements TraceRecord {}

  /**
   * Kind 5. A task was submitted. The block count and the tile are 0 for explicit blocks.
   *
   * @param depth how many sets of block buffers the local store holds
   * @param blocks how many cover the data once; a repeated stencil makes several such passes
   * @param blockBytesIn the size of the buffers that a full block reads, whether moved or viewed
   * @param blockBytesOut the same for those that it writes
   */
  record TaskSubmitted(
      long task,
      long pool,
      long time,
      String name,
      int depth,
      long blocks,
      long tilePlanes,
      long tileRows,
      long tileColumns,
      long blockBytesIn,
      long blockBytesOut)
      implements TraceRecord {}

  /** Kind 6. A task waits for another, which may have ended already or belong to another pool. */
  record Dependency(long task, long prerequisite) implements TraceRecord {}

  /** Kind 7. A task's prerequisites have succeeded. */
  record TaskReady(long task, long time) implements TraceRecord {}

  /** Kind 8. A task ended as {@code SUCCEEDED}, {@code FAILED} or {@code CANCELLED}. */
  record TaskEnded(long task, long time, String outcome) implements TraceRecord {}

  /** Kind 9. A task's later blocks wait for its first {@code blocksBefore}. */
  record Barrier(long task, long blocksBefore) implements TraceRecord {}

  /** Kind 10. An SPE worked through consecutive blocks. It spans their computing and transfers. */
  record Run(long pool, int spe, long task, long start, long nanos, long firstBlock, long blocks)
      implements TraceRecord, Activity {}

  /** Kind 11. A call of the kernel, which returned or threw, on so many elements of a tile. */
  record Block(long pool, int spe, long task, long start, long nanos, long number, long elements)
      implements TraceRecord, Activity {}

  /**
   * Kind 12. An SPE waited for its MFC. With no tags, it waited for room in the queue.
   *
   * @param tags a bit for each tag whose commands completed
   * @param bytesIn what those commands brought into the local store
   * @param bytesOut what they took to main memory
   */
  record Transfer(
      long pool, int spe, long task, long start, long nanos, long tags, long bytesIn, long bytesOut)
      implements TraceRecord, Activity {}

  /** A stretch of time that an SPE gave to a task. */
  sealed interface Activity {
    /** The SPE's pool. */
    long pool();

    /** The SPE's number in its pool. */
    int spe();

    /** The task. */
    long task();

    /** When it began. */
    long start();

    /** How long it took. */
    long nanos();
  }
}
