package dev.roadrunner.alf.spi;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.dacs.Accelerators;

/** The service through which {@link Alf.Builder#open} finds a runtime. */
public interface AlfProvider {
  /** Whether this runtime can start these accelerators. */
  boolean offers(Accelerators accelerators);

  /** Starts a pool, which the caller owns. */
  Alf open(Settings settings);
}
