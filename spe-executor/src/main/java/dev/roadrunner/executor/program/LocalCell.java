package dev.roadrunner.executor.program;

import dev.roadrunner.alf.AlfException;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.alf.spi.Settings;
import dev.roadrunner.executor.program.check.Access.Use;
import dev.roadrunner.executor.program.dma.AddressSpace;
import dev.roadrunner.executor.program.dma.DmaQueue;
import dev.roadrunner.executor.program.dma.LockLines;
import dev.roadrunner.executor.program.dma.Region;
import dev.roadrunner.executor.program.sync.Monitor;
import dev.roadrunner.executor.program.sync.Monitor.Hold;
import dev.roadrunner.executor.program.sync.Party;
import dev.roadrunner.executor.schedule.Threads;
import dev.roadrunner.executor.store.LocalStore;
import dev.roadrunner.spe.Cell;
import dev.roadrunner.spe.SpeCheckException;
import dev.roadrunner.spe.SpeContext;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** A cell in this JVM: builds its SPEs, and takes them down again. */
final class LocalCell implements Cell {
  /** How long a stopped program gets to unwind, before and again after its store is freed. */
  private static final Duration GRACE = Duration.ofMillis(500);

  private final Arena arena = Arena.ofShared();
  private final List<HostedSpe> spes = new ArrayList<>();
  private final Monitor monitor;
  private final Party host;
  private final AddressSpace space;
  private final LockLines lines;
  private final Duration closeTimeout;
  private final Consumer<LocalCell> whenClosed;

  /** Makes a second closer wait for the first, as the pool frees memory next. */
  private final Object closing = new Object();

  private boolean closed;

  LocalCell(Settings settings, int count, Consumer<LocalCell> whenClosed) {
    this.monitor = new Monitor(settings.mode() == Mode.CHECKED);
    this.host = monitor.host();
    this.space = new AddressSpace(monitor);
    this.lines = new LockLines(monitor, space);
    this.closeTimeout = settings.closeTimeout();
    this.whenClosed = whenClosed;
    try {
      for (int index = 0; index < count; index++) {
        spes.add(build(index, count, settings.localStoreBytes()));
      }
    } catch (OutOfMemoryError e) {
      arena.close();
      throw e;
    }
  }

  private HostedSpe build(int index, int count, int storeBytes) {
    Party spe = monitor.newSpe(index);
    Region store =
        space.map("the local store of " + spe, new LocalStore(arena, storeBytes).memory());
    DmaQueue queue = DmaQueue.ofSpu(spe, space, store, arena);
    var hardware =
        new Hardware(
            index, spe, store, new Channels(spe), queue, lines, lines.newReservation(spe, store));
    return new HostedSpe(hardware, DmaQueue.ofProxy(spe, count, space, store, arena), space);
  }

  @Override
  public int spes() {
    return spes.size();
  }

  @Override
  public SpeContext spe(int index) {
    if (index < 0 || index >= spes.size()) {
      throw new IndexOutOfBoundsException(
          "the cell has SPEs 0 to %d, not %d".formatted(spes.size() - 1, index));
    }
    return spes.get(index);
  }

  @Override
  public long register(MemorySegment segment) {
    try (Hold _ = monitor.enter(host)) {
      return space.register(segment).base();
    }
  }

  @Override
  public void unregister(long address) {
    try (Hold _ = monitor.enter(host)) {
      Region region = space.unregister(address);
      MemorySegment memory = region.memory();
      region.touch(
          host, "unregister", 0, memory.byteSize(), memory.isReadOnly() ? Use.READ : Use.WRITE);
    }
  }

  void requireUnused(MemorySegment segment) {
    try (Hold _ = monitor.lock()) {
      Region region = space.overlapping(segment);
      if (region != null) {
        throw new IllegalStateException(
            "a cell has the segment registered at 0x%x; unregister it, or close the cell"
                .formatted(region.base()));
      }
    }
  }

  @Override
  public MemorySegment reading(long address, long bytes) {
    return view(address, bytes, Use.READ);
  }

  @Override
  public MemorySegment writing(long address, long bytes) {
    return view(address, bytes, Use.WRITE);
  }

  private MemorySegment view(long address, long bytes, Use use) {
    try (Hold _ = monitor.enter(host)) {
      return space.region(address).view(host, AddressSpace.offset(address), bytes, use);
    }
  }

  @Override
  public void updateLine(long address, Consumer<MemorySegment> action) {
    try (Hold _ = monitor.enter(host)) {
      lines.update(address, action);
    }
  }

  @Override
  public void join() {
    join(Monitor.FOREVER);
  }

  @Override
  public void join(Duration timeout) {
    join(Monitor.nanos(timeout));
  }

  private void join(long nanos) {
    try (Hold _ = monitor.enter(host)) {
      monitor.await(
          host,
          "the end of all programs",
          () -> spes.stream().noneMatch(HostedSpe::isRunning),
          nanos);
      spes.forEach(HostedSpe::join);
    }
  }

  @Override
  public void close() {
    List<AlfException> troubles = shutDown(closeTimeout);
    if (!troubles.isEmpty()) {
      troubles.stream().skip(1).forEach(troubles.getFirst()::addSuppressed);
      throw troubles.getFirst();
    }
  }

  boolean isBusy() {
    try (Hold _ = monitor.lock()) {
      return spes.stream().anyMatch(HostedSpe::isRunning);
    }
  }

  /** Closes the cell, and returns what went wrong. */
  List<AlfException> shutDown(Duration timeout) {
    try (Hold _ = monitor.lock()) {
      monitor.refuseProgram();
    }
    List<AlfException> troubles = new ArrayList<>();
    synchronized (closing) {
      if (!closed) {
        closed = true;
        stopPrograms(timeout, troubles);
        freeStores(troubles);
        whenClosed.accept(this);
      }
    }
    return troubles;
  }

  private void stopPrograms(Duration timeout, List<AlfException> troubles) {
    try (Hold _ = monitor.lock()) {
      try {
        if (!monitor.isStopped()) {
          spes.forEach(HostedSpe::finishProxy);
        }
      } catch (SpeCheckException e) {
        troubles.add(e);
      }
      monitor.shutDown(timeout, troubles);
      space.clear();
    }
    awaitThreads();
  }

  /** Freeing a store also ends a program that spins on it without calling the runtime. */
  private void freeStores(List<AlfException> troubles) {
    try {
      arena.close();
    } catch (IllegalStateException e) {
      troubles.add(new AlfException("the local stores stay allocated, as I/O holds one", e));
    }
    for (Thread stuck : awaitThreads()) {
      var trouble = new AlfException("the program on thread " + stuck.getName() + " is stuck");
      trouble.setStackTrace(stuck.getStackTrace());
      troubles.add(trouble);
    }
  }

  /** Returns the threads that outlast the grace period, which an interrupt does not shorten. */
  private List<Thread> awaitThreads() {
    List<Thread> threads = spes.stream().map(HostedSpe::thread).filter(Objects::nonNull).toList();
    return Threads.join(threads, GRACE, GRACE);
  }
}
