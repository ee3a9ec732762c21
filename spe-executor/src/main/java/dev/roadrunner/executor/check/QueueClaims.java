package dev.roadrunner.executor.check;

import dev.roadrunner.executor.engine.Descriptor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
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
    /** The current block's entry. It is reused unless it is recorded. */
    Claim entry;

    @Nullable Claim claim;
    long start;
    long step;

    /** How often the step has repeated. */
    int repeats;

    Series(Claim entry) {
      this.entry = entry;
    }
  }

  private final TaskGraph graph;
  private final TaskNode task;
  private final IntToLongFunction elementBytes;
  private final List<Claim.Use> uses;
  private final List<Series> series = new ArrayList<>();
  private final List<Claim> rivals = new ArrayList<>();

  /** How many entries the current block has. */
  private int entries;

  QueueClaims(
      TaskGraph graph, TaskNode task, IntToLongFunction elementBytes, List<Claim.Use> uses) {
    this.graph = graph;
    this.task = task;
    this.elementBytes = elementBytes;
    this.uses = uses;
  }

  /** Records all of a block's entries, or throws and records none. */
  void add(long block, Descriptor descriptor) {
    // The iterations of a multi-use block follow each other, and may write the same bytes.
    if (read(block, descriptor) > 1 && !task.listsOnSpe) {
      requireWritesApart(block);
    }
    for (int i = 0; i < entries; i++) {
      graph.requireOrdered(series.get(i).entry, rivals);
    }
    for (int i = 0; i < entries; i++) {
      record(series.get(i));
    }
  }

  /** Returns how many of the entries write. */
  private int read(long block, Descriptor descriptor) {
    entries = 0;
    int writes = 0;
    long[] words = descriptor.words();
    for (int at = 0; at < descriptor.length(); ) {
      if (words[at] < 0) {
        at += Descriptor.PARAMETER_WORDS;
        continue;
      }
      Claim.Use use = uses.get((int) words[at]);
      long size = elementBytes.applyAsLong((int) words[at]);
      if (entries == series.size()) {
        series.add(new Series(new Claim(use)));
      }
      Claim entry = series.get(entries++).entry;
      entry.setEntry(
          use,
          block,
          words[at + 1] * size,
          words[at + 2] * size,
          words[at + 3],
          words[at + 4] * size);
      writes += use.writes() ? 1 : 0;
      at += Descriptor.ENTRY_WORDS;
    }
    return writes;
  }

  private void requireWritesApart(long block) {
    ClaimIndex written = new ClaimIndex();
    for (int i = 0; i < entries; i++) {
      Claim entry = series.get(i).entry;
      if (entry.use.writes()) {
        rivals.clear();
        written.collect(entry, rivals);
        for (Claim rival : rivals) {
          if (rival.use.memory().equals(entry.use.memory())) {
            task.noteRefusal(block);
            throw new Race(entry, rival).report();
          }
        }
        written.plant(entry);
        // This index is thrown away whole, so the entry must not count as recorded.
        entry.node = null;
      }
    }
  }

  private void record(Series series) {
    Claim entry = series.entry;
    long step = entry.start - series.start;
    series.repeats = step == series.step ? Math.min(series.repeats + 1, 2) : 0;
    series.start = entry.start;
    series.step = step;
    Claim last = series.claim;
    Memory memory = entry.use.memory();
    if (last != null && last.isRecorded() && last.use.equals(entry.use)) {
      if (continues(last, series)) {
        memory.indexOf(last).change(last, (claim, next) -> claim.repeat(next.step), series);
        return;
      }
      boolean touch = entry.start <= last.end && last.start <= entry.end;
      if (touch && last.isSolid() && entry.isSolid() && task.claims.size() > EXACT_CLAIMS) {
        memory.indexOf(last).change(last, Claim::blur, entry);
        return;
      }
    }
    series.claim = null;
    if (task.claims.size() < MAX_CLAIMS && memory.add(entry)) {
      task.claims.add(entry);
      series.claim = entry;
      series.entry = new Claim(entry.use);
    }
  }

  /** Whether the series' entry would be the next plane of the claim. */
  private static boolean continues(Claim last, Series series) {
    Claim entry = series.entry;
    // Any two entries are some step apart. Joining chance pairs would make claims span everything.
    boolean inStep =
        last.planes > 1
            ? series.step == last.planeStride
            : series.step > 0 && (series.step <= last.cellBytes || series.repeats == 2);
    return inStep
        && last.firstBlock + last.planes == entry.firstBlock
        && last.cellBytes == entry.cellBytes
        && last.rows == entry.rows
        && last.rowStride == entry.rowStride;
  }

  /**
   * Forgets the blocks so far. They precede those to come, and whatever the application starts once
   * the barrier has told it that they are stored.
   */
  void barrier() {
    task.dropBlockClaims();
    series.clear();
  }
}
