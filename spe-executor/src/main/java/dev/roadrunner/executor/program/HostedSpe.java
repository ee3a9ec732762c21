package dev.roadrunner.executor.program;

import static java.util.Objects.requireNonNull;

import dev.roadrunner.executor.program.dma.AddressSpace;
import dev.roadrunner.executor.program.dma.DmaQueue;
import dev.roadrunner.executor.program.sync.Monitor;
import dev.roadrunner.executor.program.sync.Monitor.Hold;
import dev.roadrunner.executor.program.sync.Party;
import dev.roadrunner.spe.Dma;
import dev.roadrunner.spe.Outbox;
import dev.roadrunner.spe.ProgramFailedException;
import dev.roadrunner.spe.Signal;
import dev.roadrunner.spe.SpeContext;
import dev.roadrunner.spe.SpeProgram;
import java.time.Duration;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The host's side of an SPE, which gives each program a thread. */
final class HostedSpe implements SpeContext {
  private final Hardware hardware;
  private final Monitor monitor;
  private final Party spe;
  private final Channels channels;
  private final DmaQueue proxy;
  private final long signalOneAddress;
  private final long signalTwoAddress;
  private final long mailboxAddress;
  private volatile @Nullable Thread thread;
  private boolean running;

  HostedSpe(Hardware hardware, DmaQueue proxy, AddressSpace space) {
    this.hardware = hardware;
    this.spe = hardware.party();
    this.monitor = spe.monitor();
    this.channels = hardware.channels();
    this.proxy = proxy;
    this.signalOneAddress = space.map(channels.signal(Signal.ONE));
    this.signalTwoAddress = space.map(channels.signal(Signal.TWO));
    this.mailboxAddress = space.map(channels.inbox);
  }

  @Override
  public void start(SpeProgram program, long argument) {
    requireNonNull(program, "program");
    try (Hold _ = monitor.enter(monitor.host())) {
      if (running) {
        throw new IllegalStateException(spe + " is still running a program; join it first");
      }
      spe.learn(monitor.host().clock());
      Thread fresh =
          Thread.ofPlatform()
              .daemon()
              .name("roadrunner-program-" + hardware.index())
              .start(() -> run(program, argument));
      thread = fresh;
      running = true;
      monitor.started(fresh, spe);
    }
  }

  private void run(SpeProgram program, long argument) {
    try {
      // The starter holds the lock until the monitor knows this thread.
      monitor.enter(spe).close();
      program.run(new RunningSpu(hardware), argument);
      hardware.queue().finish();
      hardware.reservation().finish();
    } catch (Throwable thrown) {
      monitor.fail(new ProgramFailedException(spe + " failed: " + thrown, thrown));
    } finally {
      try (Hold _ = monitor.lock()) {
        running = false;
        monitor.ended();
      }
    }
  }

  /** The lock must be held. */
  boolean isRunning() {
    return running;
  }

  /** The thread of the latest program. */
  @Nullable Thread thread() {
    return thread;
  }

  /** Reports proxy commands that were never waited for. The lock must be held. */
  void finishProxy() {
    proxy.finish();
  }

  private void join(long nanos) {
    try (Hold _ = monitor.enter(monitor.host())) {
      monitor.await(monitor.host(), "the end of " + spe, () -> !running, nanos);
      monitor.host().learn(spe.clock());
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

  @Override
  public long localStoreAddress() {
    return hardware.store().base();
  }

  @Override
  public long signalAddress(Signal signal) {
    return switch (signal) {
      case ONE -> signalOneAddress;
      case TWO -> signalTwoAddress;
    };
  }

  @Override
  public long mailboxAddress() {
    return mailboxAddress;
  }

  @Override
  public Dma proxy() {
    return new ProxyQueue(monitor, proxy);
  }

  @Override
  public void writeMailbox(int word) {
    channels.inbox.write(word, Monitor.FOREVER);
  }

  @Override
  public void writeMailbox(int word, Duration timeout) {
    channels.inbox.write(word, Monitor.nanos(timeout));
  }

  @Override
  public boolean tryWriteMailbox(int word) {
    return channels.inbox.tryWrite(word);
  }

  @Override
  public void overwriteMailbox(int word) {
    channels.inbox.send(word, monitor.host(), "overwriteMailbox");
  }

  @Override
  public int mailboxRoom() {
    return channels.inbox.room();
  }

  @Override
  public int readMailbox(Outbox outbox) {
    return channels.outbox(outbox).read(Monitor.FOREVER);
  }

  @Override
  public int readMailbox(Outbox outbox, Duration timeout) {
    return channels.outbox(outbox).read(Monitor.nanos(timeout));
  }

  @Override
  public OptionalInt tryReadMailbox(Outbox outbox) {
    return channels.outbox(outbox).tryRead();
  }

  @Override
  public void signalMode(Signal signal, Signal.Mode mode) {
    channels.signal(signal).mode(requireNonNull(mode, "mode"));
  }

  @Override
  public void signal(Signal signal, int value) {
    channels.signal(signal).send(value, monitor.host(), "signal");
  }

  @Override
  public int peekSignal(Signal signal) {
    return channels.signal(signal).peek();
  }
}
