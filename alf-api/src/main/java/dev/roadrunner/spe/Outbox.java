package dev.roadrunner.spe;

/** An SPE's two outbound mailboxes, of one word each. The host can poll or block on either. */
public enum Outbox {
  /** The one that the Cell's host had to poll. */
  PLAIN,

  /** The one that raised an interrupt on the Cell. */
  INTERRUPT
}
