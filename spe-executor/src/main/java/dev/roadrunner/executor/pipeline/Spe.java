package dev.roadrunner.executor.pipeline;

import dev.roadrunner.executor.mfc.Mfc;
import dev.roadrunner.executor.store.LocalStore;

/** One emulated processor. */
record Spe(int id, LocalStore store, Mfc mfc) {}
