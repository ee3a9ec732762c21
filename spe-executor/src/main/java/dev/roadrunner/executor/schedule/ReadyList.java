package dev.roadrunner.executor.schedule;

import org.jspecify.annotations.Nullable;

/** The listed jobs in turn order, linked through their ledgers. The scheduler's lock guards it. */
final class ReadyList {
  private @Nullable Ledger head;
  private @Nullable Ledger tail;
  private int size;

  @Nullable Ledger first() {
    return head;
  }

  int size() {
    return size;
  }

  void add(Ledger job) {
    job.previous = tail;
    if (tail == null) {
      head = job;
    } else {
      tail.following = job;
    }
    tail = job;
    size++;
    job.listed = true;
  }

  /** Removes the job if it is listed. */
  void remove(Ledger job) {
    if (!job.listed) {
      return;
    }
    if (job.previous == null) {
      head = job.following;
    } else {
      job.previous.following = job.following;
    }
    if (job.following == null) {
      tail = job.previous;
    } else {
      job.following.previous = job.previous;
    }
    job.previous = null;
    job.following = null;
    size--;
    job.listed = false;
  }
}
