package dev.roadrunner.executor.check;

import dev.roadrunner.alf.spi.Axes;
import dev.roadrunner.alf.spi.Operand;
import dev.roadrunner.executor.describe.Footprint;
import dev.roadrunner.executor.engine.Descriptor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks and records the entries of a queue's blocks. Most queues step through their data, so the
 * n-th entry of a block is joined to the n-th of the block before, and such a queue needs only a
 * few claims however long it is. Callers hold the graph's lock.
 */
final class QueueClaims {
  /** With more claims than this, entries of any size join, and their block numbers blur. */
  private static final int EXACT_CLAIMS = 4096;

  /** Entries beyond this many claims are checked, but not recorded. */
  private static final int MAX_CLAIMS = 1 << 20;

  /** The entries at one position in successive blocks. */
  private static final class Series {
    @Nullable Claim claim;
    long start;
    long step;

    /** How often the step has repeated. */
    int repeats;
  }

  private final TaskGraph graph;
  private final TaskNode task;
  private final List<Operand> operands;
  private final List<Claim.Use> uses;
  private final List<Series> series = new ArrayList<>();
  private final List<Claim> entries = new ArrayList<>();
  private final List<Claim> rivals = new ArrayList<>();

  /** How many of the task's claims come before its last barrier. */
  private int settled;

  QueueClaims(TaskGraph graph, TaskNode task, List<Operand> operands, List<Claim.Use> uses) {
    this.graph = graph;
    this.task = task;
    this.operands = operands;
    this.uses = uses;
  }

  /** Records all of a block's entries, or throws and records none. */
  void add(long block, Descriptor descriptor) {
    int writes = read(block, descriptor);
    if (writes > 1) {
      requireWritesApart(block);
    }
    for (int i = 0; i < entries.size(); i++) {
      graph.requireOrdered(entries.get(i), rivals);
    }
    for (int i = 0; i < entries.size(); i++) {
      if (i == series.size()) {
        series.add(new Series());
      }
      record(entries.get(i), series.get(i));
    }
  }

  /** Returns how many of the entries write. */
  private int read(long block, Descriptor descriptor) {
    entries.clear();
    int writes = 0;
    long[] words = descriptor.words();
    for (int at = 0; at < descriptor.length(); ) {
      if (words[at] < 0) {
        at += Descriptor.PARAMETER_WORDS;
        continue;
      }
      Claim.Use use = uses.get((int) words[at]);
      long size = operands.get((int) words[at]).elementBytes();
      long start = use.address() + words[at + 1] * size;
      long cell = words[at + 2] * size;
      long rows = words[at + 3];
      long stride = words[at + 4] * size;
      Footprint bytes =
          rows == 1 || stride <= cell
              ? new Footprint(start, cell + (rows - 1) * stride, Axes.ONE, Axes.ZERO)
              : new Footprint(start, cell, new Axes(1, rows, 1), new Axes(0, stride, 0));
      entries.add(new Claim(use, bytes, block, -task.serial));
      writes += use.writes() ? 1 : 0;
      at += Descriptor.ENTRY_WORDS;
    }
    return writes;
  }

  private void requireWritesApart(long block) {
    ClaimIndex written = new ClaimIndex();
    for (Claim entry : entries) {
      if (entry.use.writes()) {
        rivals.clear();
        written.collect(entry, rivals);
        for (Claim rival : rivals) {
          if (rival.use.memory().equals(entry.use.memory())) {
            task.noteSite(block);
            throw new Race(entry, rival).report();
          }
        }
        written.add(entry);
      }
    }
    entries.forEach(entry -> entry.node = null);
  }

  private void record(Claim entry, Series series) {
    long step = entry.start() - series.start;
    series.repeats = step == series.step ? Math.min(series.repeats + 1, 2) : 0;
    series.start = entry.start();
    series.step = step;
    Claim last = series.claim;
    Memory memory = entry.use.memory();
    if (last != null && last.node != null && last.use.equals(entry.use)) {
      Footprint joined = join(last, entry, series);
      if (joined != null) {
        memory.change(last, () -> last.grow(joined, entry.firstBlock));
        return;
      }
    }
    series.claim = null;
    if (task.claims.size() < MAX_CLAIMS && memory.add(entry)) {
      task.claims.add(entry);
      series.claim = entry;
    }
  }

  /** The bytes of both, if one footprint can hold them. */
  private @Nullable Footprint join(Claim last, Claim entry, Series series) {
    Footprint run = last.bytes;
    Footprint next = entry.bytes;
    long count = run.extents().plane();
    boolean alike =
        last.firstBlock + count == entry.firstBlock
            && run.cellBytes() == next.cellBytes()
            && run.extents().row() == next.extents().row()
            && run.strides().row() == next.strides().row();
    // Any two entries are some step apart. Joining chance pairs would make claims span everything.
    boolean inStep =
        count > 1
            ? series.step == run.strides().plane()
            : series.step > 0 && (series.step <= run.cellBytes() || series.repeats == 2);
    if (alike && inStep) {
      return new Footprint(
          run.start(),
          run.cellBytes(),
          run.extents().with(0, count + 1),
          run.strides().with(0, series.step));
    }
    boolean touch = entry.start() <= last.end && last.start() <= entry.end;
    if (touch && last.isSolid() && entry.isSolid() && task.claims.size() > EXACT_CLAIMS) {
      long start = Math.min(last.start(), entry.start());
      return new Footprint(start, Math.max(last.end, entry.end) - start, Axes.ONE, Axes.ZERO);
    }
    return null;
  }

  /** Orders the blocks so far before those to come. Other tasks may still race with them. */
  void barrier() {
    List<Claim> tail = task.claims.subList(task.isRetired ? 0 : settled, task.claims.size());
    List<Claim> recent = tail.stream().filter(claim -> claim.node != null).toList();
    tail.clear();
    for (Claim claim : recent) {
      Memory memory = claim.use.memory();
      memory.remove(claim);
      claim.chain = task.chain();
      if (!task.isRetired && memory.add(claim)) {
        task.claims.add(claim);
      }
    }
    settled = task.claims.size();
    series.clear();
  }
}
