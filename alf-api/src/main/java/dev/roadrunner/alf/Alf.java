package dev.roadrunner.alf;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.alf.spi.AlfProvider;
import dev.roadrunner.alf.spi.Settings;
import dev.roadrunner.dacs.Accelerators;
import dev.roadrunner.spe.Cell;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/**
 * A pool of SPEs, and the memory allocated from it. Every method may be called from any thread,
 * virtual ones included. Only {@link #close} blocks.
 *
 * {@snippet :
 * try (Alf alf = Alf.open()) {
 *   MemorySegment y = alf.allocate(JAVA_LONG, n);
 *   SpeKernel squares = block -> {
 *     for (long i = 0; i < block.count(); i++) {
 *       block.out(0).setAtIndex(JAVA_LONG, i, (block.first() + i) * (block.first() + i));
 *     }
 *   };
 *   alf.task(squares).out(y, JAVA_LONG).submit().await();
 * }
 * }
 */
public interface Alf extends AutoCloseable {
  /** Opens a pool in this JVM with one SPE for each available core. */
  static Alf open() {
    return builder().open();
  }

  /** Starts the settings of a pool. */
  static Builder builder() {
    return new Builder();
  }

  /**
   * Allocates {@code count} zeroed elements off the heap, aligned to at least 128 bytes. Any thread
   * may use the segment until {@link #free} or {@link #close}.
   *
   * @throws OutOfMemoryError if the system refuses that much
   */
  MemorySegment allocate(MemoryLayout element, long count);

  /**
   * Releases a segment early. Later access to it throws {@code IllegalStateException}. Freeing
   * pauses all threads briefly, so reuse memory in inner loops.
   *
   * @throws IllegalArgumentException if it is not a whole, live segment from {@link #allocate}
   * @throws IllegalStateException if an unfinished task of this pool uses any of it
   */
  void free(MemorySegment segment);

  /** Starts describing a task whose data the runtime splits into blocks. */
  TaskBuilder task(SpeKernel kernel);

  /** Starts describing a task whose blocks the caller lists and enqueues. */
  BlockQueueBuilder blocks(SpeKernel kernel);

  /**
   * Opens a group of SPEs for programs that drive the MFC themselves. They have the pool's mode and
   * local store size, but threads and stores of their own. Closing the pool closes the cell.
   */
  Cell cell(int spes);

  /** How blocks reach kernels. */
  Mode mode();

  /** The number of SPEs, which is the most kernels that run at once. */
  int spes();

  /** The size of each SPE's local store. */
  int localStoreBytes();

  /**
   * Refuses new tasks, lets submitted ones and their callbacks end, then stops every thread and
   * frees all memory. A {@link BlockQueue} that was never finished is cancelled. Closing again does
   * nothing.
   *
   * @throws AlfException if tasks had to be cancelled, because they outlasted {@link
   *     Builder#closeTimeout} or the caller was interrupted. It names them and any stuck kernel.
   *     The pool is closed all the same.
   * @throws IllegalStateException if one of this pool's kernels calls it
   */
  @Override
  void close();

  /**
   * Closes the pool as {@link #close} does, but deals with unfinished tasks by a policy, and does
   * not count cancelling them as an error. SPE programs get the same time, and stopping one is
   * reported as {@link Cell#close} does.
   *
   * @param timeout for {@link ExitPolicy#WAIT}
   * @return the number of blocks that were never run
   * @throws IllegalStateException under {@link ExitPolicy#TRY}, if a task or a program is
   *     unfinished
   */
  long exit(ExitPolicy policy, Duration timeout);

  /** The settings of a pool. Not thread-safe. */
  final class Builder {
    private static final int MAX_SPES = 4096;
    private static final int MIN_LOCAL_STORE = 1 << 10;
    private static final int MAX_LOCAL_STORE = 1 << 30;

    private Mode mode = Mode.FAST;
    private int spes = Math.min(Runtime.getRuntime().availableProcessors(), MAX_SPES);
    private int localStoreBytes = 256 << 10;
    private Accelerators accelerators = Accelerators.local();
    private Duration closeTimeout = Duration.ofSeconds(10);

    private Builder() {}

    /**
     * Sets the mode; {@link Mode#FAST} by default. The system property {@code roadrunner.mode}
     * overrides it.
     */
    public Builder mode(Mode mode) {
      this.mode = requireNonNull(mode, "mode");
      return this;
    }

    /** Sets the number of SPEs, from 1 to 4,096. It may exceed the number of cores. */
    public Builder spes(int spes) {
      this.spes = inRange("spes", spes, 1, MAX_SPES);
      return this;
    }

    /** Sets the size of each local store, from 1 KB to 1 GB; 256 KB by default, as on the Cell. */
    public Builder localStoreBytes(int bytes) {
      localStoreBytes = inRange("localStoreBytes", bytes, MIN_LOCAL_STORE, MAX_LOCAL_STORE);
      return this;
    }

    /** Sets where kernels run; in this JVM by default. */
    public Builder accelerators(Accelerators accelerators) {
      this.accelerators = requireNonNull(accelerators, "accelerators");
      return this;
    }

    /** Sets how long {@link Alf#close} lets unfinished tasks run; 10 seconds by default. */
    public Builder closeTimeout(Duration timeout) {
      if (timeout.isNegative()) {
        throw new IllegalArgumentException("closeTimeout must not be negative, but is " + timeout);
      }
      closeTimeout = timeout;
      return this;
    }

    /**
     * Starts the pool, which the caller must close.
     *
     * @throws AlfException if no runtime on the class or module path offers these accelerators
     */
    public Alf open() {
      var settings = new Settings(chosenMode(), spes, localStoreBytes, accelerators, closeTimeout);
      String cure = "add the dependency dev.roadrunner:spe-executor";
      for (AlfProvider provider :
          ServiceLoader.load(AlfProvider.class, Alf.class.getClassLoader())) {
        if (provider.offers(accelerators)) {
          return provider.open(settings);
        }
        cure = "leave accelerators(...) unset to run in this JVM";
      }
      throw new AlfException("no installed runtime offers " + accelerators + ": " + cure);
    }

    private Mode chosenMode() {
      String name = System.getProperty("roadrunner.mode", mode.name());
      return Stream.of(Mode.values())
          .filter(known -> known.name().equalsIgnoreCase(name.strip()))
          .findFirst()
          .orElseThrow(
              () ->
                  new IllegalArgumentException(
                      "the system property roadrunner.mode must be fast, staged or checked, but is '"
                          + name
                          + "'"));
    }

    private static int inRange(String name, int value, int min, int max) {
      if (value < min || value > max) {
        throw new IllegalArgumentException(
            name + " must be from " + min + " to " + max + ", but is " + value);
      }
      return value;
    }
  }
}
