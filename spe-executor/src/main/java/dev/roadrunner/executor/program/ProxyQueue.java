package dev.roadrunner.executor.program;

import dev.roadrunner.executor.program.sync.Monitor;
import dev.roadrunner.spe.Dma;
import dev.roadrunner.spe.Order;

/** Lets the host's threads share a queue, by running it under the monitor's lock. */
record ProxyQueue(Monitor monitor, Dma queue) implements Dma {
  @Override
  public void get(int local, long address, int bytes, int tag, Order order) {
    try (Monitor.Hold _ = monitor.enter(monitor.host())) {
      queue.get(local, address, bytes, tag, order);
    }
  }

  @Override
  public void put(int local, long address, int bytes, int tag, Order order) {
    try (Monitor.Hold _ = monitor.enter(monitor.host())) {
      queue.put(local, address, bytes, tag, order);
    }
  }

  @Override
  public void barrier(int tag) {
    try (Monitor.Hold _ = monitor.enter(monitor.host())) {
      queue.barrier(tag);
    }
  }

  @Override
  public void awaitAll(int mask) {
    try (Monitor.Hold _ = monitor.enter(monitor.host())) {
      queue.awaitAll(mask);
    }
  }

  @Override
  public int awaitAny(int mask) {
    try (Monitor.Hold _ = monitor.enter(monitor.host())) {
      return queue.awaitAny(mask);
    }
  }

  @Override
  public int pollTags(int mask) {
    try (Monitor.Hold _ = monitor.enter(monitor.host())) {
      return queue.pollTags(mask);
    }
  }

  @Override
  public int freeSlots() {
    try (Monitor.Hold _ = monitor.enter(monitor.host())) {
      return queue.freeSlots();
    }
  }
}
