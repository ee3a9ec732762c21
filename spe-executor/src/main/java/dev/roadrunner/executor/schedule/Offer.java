package dev.roadrunner.executor.schedule;

/** What idle workers are told: a kind in the low two bits, under a number that counts changes. */
final class Offer {
  /** There is no listed job, or no free lane. */
  static final int NONE = 0;

  /** Join it if it lasts for a poll or so. A waiting submitter may be quicker alone. */
  static final int HURRIED = 1;

  /** A queue that one lane is serving and whose feeder needs a core. Join only a long run of it. */
  static final int UNHURRIED = 2;

  private static final int KIND = 3;

  private Offer() {}

  static int kind(long offer) {
    return (int) offer & KIND;
  }

  static long after(long offer, int kind) {
    return (offer | KIND) + 1 + kind;
  }
}
