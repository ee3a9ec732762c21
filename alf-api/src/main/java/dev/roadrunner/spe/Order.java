package dev.roadrunner.spe;

/** How a command is ordered against the others with its tag, in its own queue. */
public enum Order {
  /** It may overtake, or be overtaken by, any other. */
  NONE,

  /** It waits for the earlier ones. Later ones may overtake it, and them too. */
  FENCE,

  /** It and all later ones wait for the earlier ones. Later ones may still overtake it. */
  BARRIER
}
