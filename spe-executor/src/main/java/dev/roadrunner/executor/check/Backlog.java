package dev.roadrunner.executor.check;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Short entries of one queue that are not sorted yet, with a bit for each of their bytes. While
 * nothing touches those bytes, scattered entries cost a few bit operations and no walk down a tree.
 */
final class Backlog {
  private static final long MAX_BYTES = 512;

  /** A page of bits covers 2 KB. */
  private static final int PAGE_WORDS = 32;

  private final Map<Long, long[]> pages = new HashMap<>();
  private final List<Claim> claims = new ArrayList<>();
  private final long chain;
  private int size;
  private long currentNumber = -1;
  private long[] current = {};

  Backlog(long chain) {
    this.chain = chain;
  }

  static boolean isShort(Claim claim) {
    return claim.isSolid() && claim.end - claim.start <= MAX_BYTES;
  }

  boolean isFor(Claim claim) {
    return claim.chain == chain;
  }

  boolean isEmpty() {
    return size == 0;
  }

  /** Whether one of the claims may overlap this one. */
  boolean mayOverlap(Claim claim) {
    if (!isShort(claim)) {
      return true;
    }
    for (long word = claim.start / Long.SIZE; word * Long.SIZE < claim.end; word++) {
      if (turnTo(word, false) && (current[(int) (word % PAGE_WORDS)] & bits(claim, word)) != 0) {
        return true;
      }
    }
    return false;
  }

  /** Adds a short claim, unless earlier ones hold all of its bytes. */
  boolean add(Claim claim) {
    long fresh = 0;
    for (long word = claim.start / Long.SIZE; word * Long.SIZE < claim.end; word++) {
      turnTo(word, true);
      int index = (int) (word % PAGE_WORDS);
      fresh |= bits(claim, word) & ~current[index];
      current[index] |= bits(claim, word);
    }
    if (fresh != 0) {
      claim.isInBacklog = true;
      claims.add(claim);
      size++;
    }
    return fresh != 0;
  }

  /** Its bits stay set. That is safe, as a claim leaves alone only to come back larger. */
  void remove(Claim claim) {
    claim.isInBacklog = false;
    size--;
  }

  void drainTo(Consumer<Claim> sink) {
    for (Claim claim : claims) {
      if (claim.isInBacklog) {
        remove(claim);
        sink.accept(claim);
      }
    }
  }

  /** Makes a word's page the current one, and says whether there is such a page. */
  private boolean turnTo(long word, boolean create) {
    long number = word / PAGE_WORDS;
    if (number != currentNumber) {
      long[] page =
          create ? pages.computeIfAbsent(number, _ -> new long[PAGE_WORDS]) : pages.get(number);
      if (page == null) {
        return false;
      }
      current = page;
      currentNumber = number;
    }
    return true;
  }

  private static long bits(Claim claim, long word) {
    long from = Math.max(0, claim.start - word * Long.SIZE);
    long to = Math.min(Long.SIZE, claim.end - word * Long.SIZE);
    return (-1L << from) & (-1L >>> (Long.SIZE - to));
  }
}
