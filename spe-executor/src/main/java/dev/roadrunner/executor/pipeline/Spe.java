package dev.roadrunner.executor.pipeline;

import dev.roadrunner.executor.mfc.Mfc;
import dev.roadrunner.executor.store.LocalStore;

/** One emulated processor. */
record Spe(int id, LocalStore store, Mfc mfc) {
  Spe with(Mfc other) {
    return other.equals(mfc) ? this : new Spe(id, store, other);
  }
}
