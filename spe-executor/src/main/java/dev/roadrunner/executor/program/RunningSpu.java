package dev.roadrunner.executor.program;

import dev.roadrunner.executor.program.check.Access.Use;
import dev.roadrunner.executor.program.dma.DmaQueue;
import dev.roadrunner.executor.program.dma.Region;
import dev.roadrunner.executor.program.sync.Monitor;
import dev.roadrunner.executor.program.sync.Party;
import dev.roadrunner.spe.Order;
import dev.roadrunner.spe.Outbox;
import dev.roadrunner.spe.Signal;
import dev.roadrunner.spe.Spu;
import java.lang.foreign.MemorySegment;
import java.util.Set;

/** One run of a program: passes its calls to the parts of its SPE. Made on the program's thread. */
final class RunningSpu implements Spu {
  private final Thread thread = Thread.currentThread();
  private final Hardware hardware;
  private final Monitor monitor;
  private final Party spe;
  private final Region store;
  private final DmaQueue queue;
  private final Channels channels;
  private final StoreStack stack;
  private final TagManager tags = new TagManager();
  private final Decrementer decrementer = new Decrementer();
  private final Events events;

  RunningSpu(Hardware hardware) {
    this.hardware = hardware;
    this.spe = hardware.party();
    this.monitor = spe.monitor();
    this.store = hardware.store();
    this.queue = hardware.queue();
    this.channels = hardware.channels();
    this.stack = new StoreStack(store.memory().byteSize());
    this.events = new Events(spe, channels, queue, hardware.reservation(), decrementer);
  }

  @SuppressWarnings("ReferenceEquality")
  private void requireRunning() {
    if (Thread.currentThread() != thread) {
      throw new IllegalStateException("only the program of " + spe + " may use its Spu");
    }
    monitor.requireLive(spe);
  }

  /** A message may prove this program's own transfers complete, and so free their buffers. */
  private int caughtUp(int result) {
    queue.catchUp();
    return result;
  }

  @Override
  public int index() {
    return hardware.index();
  }

  @Override
  public MemorySegment localStore() {
    requireRunning();
    return store.memory();
  }

  @Override
  public MemorySegment reading(int local, int bytes) {
    requireRunning();
    return store.view(spe, local, bytes, Use.READ);
  }

  @Override
  public MemorySegment writing(int local, int bytes) {
    requireRunning();
    return store.view(spe, local, bytes, Use.WRITE);
  }

  @Override
  public int allocate(int bytes, int alignment) {
    requireRunning();
    return stack.allocate(bytes, alignment);
  }

  @Override
  public void free(int local) {
    requireRunning();
    store.touch(spe, "free", local, stack.free(local), Use.WRITE);
  }

  @Override
  public int reserveTags(int count) {
    requireRunning();
    return tags.reserve(count);
  }

  @Override
  public void releaseTags(int first, int count) {
    requireRunning();
    tags.release(first, count);
  }

  @Override
  public void get(int local, long address, int bytes, int tag, Order order) {
    requireRunning();
    queue.get(local, address, bytes, tag, order);
  }

  @Override
  public void put(int local, long address, int bytes, int tag, Order order) {
    requireRunning();
    queue.put(local, address, bytes, tag, order);
  }

  @Override
  public void barrier(int tag) {
    requireRunning();
    queue.barrier(tag);
  }

  @Override
  public void awaitAll(int mask) {
    requireRunning();
    queue.awaitAll(mask);
  }

  @Override
  public int awaitAny(int mask) {
    requireRunning();
    return queue.awaitAny(mask);
  }

  @Override
  public int pollTags(int mask) {
    requireRunning();
    return queue.pollTags(mask);
  }

  @Override
  public int freeSlots() {
    requireRunning();
    return queue.freeSlots();
  }

  @Override
  public void getList(int local, long address, int list, int listBytes, int tag, Order order) {
    requireRunning();
    queue.list(false, local, address, list, listBytes, tag, order);
  }

  @Override
  public void putList(int local, long address, int list, int listBytes, int tag, Order order) {
    requireRunning();
    queue.list(true, local, address, list, listBytes, tag, order);
  }

  @Override
  public int awaitStalls() {
    requireRunning();
    return queue.awaitStalls();
  }

  @Override
  public int pollStalls() {
    requireRunning();
    return queue.pollStalls();
  }

  @Override
  public void acknowledgeStall(int tag) {
    requireRunning();
    queue.acknowledgeStall(tag);
  }

  @Override
  public void sendSignal(long address, int value, int tag, Order order) {
    requireRunning();
    queue.sendSignal(address, value, tag, order);
  }

  @Override
  public int readMailbox() {
    requireRunning();
    return caughtUp(channels.inbox.read(Monitor.FOREVER));
  }

  @Override
  public int mailboxCount() {
    requireRunning();
    return caughtUp(channels.inbox.count());
  }

  @Override
  public void writeMailbox(Outbox outbox, int word) {
    requireRunning();
    channels.outbox(outbox).write(word, Monitor.FOREVER);
    queue.catchUp();
  }

  @Override
  public int mailboxRoom(Outbox outbox) {
    requireRunning();
    return caughtUp(channels.outbox(outbox).room());
  }

  @Override
  public int readSignal(Signal signal) {
    requireRunning();
    return caughtUp(channels.signal(signal).read());
  }

  @Override
  public boolean hasSignal(Signal signal) {
    Event event =
        switch (signal) {
          case ONE -> Event.SIGNAL_ONE;
          case TWO -> Event.SIGNAL_TWO;
        };
    return !pollEvents(Set.of(event)).isEmpty();
  }

  @Override
  public void getAndReserve(int local, long address) {
    requireRunning();
    hardware.reservation().get(local, address);
    queue.catchUp();
  }

  @Override
  public boolean putConditional(int local, long address) {
    requireRunning();
    return hardware.reservation().putConditional(local, address);
  }

  @Override
  public void putUnconditional(int local, long address) {
    requireRunning();
    hardware.reservation().put(local, address);
  }

  @Override
  public void putUnconditionalQueued(int local, long address, int tag) {
    requireRunning();
    queue.putLine(hardware.lines(), local, address, tag);
  }

  @Override
  public void writeDecrementer(int value) {
    requireRunning();
    decrementer.write(value);
  }

  @Override
  public int readDecrementer() {
    requireRunning();
    return decrementer.read();
  }

  @Override
  public Set<Event> awaitEvents(Set<Event> wanted) {
    requireRunning();
    return events.await(wanted);
  }

  @Override
  public Set<Event> pollEvents(Set<Event> wanted) {
    requireRunning();
    return events.poll(wanted);
  }
}
