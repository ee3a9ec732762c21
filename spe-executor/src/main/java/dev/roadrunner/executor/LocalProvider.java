package dev.roadrunner.executor;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.spi.AlfProvider;
import dev.roadrunner.alf.spi.Settings;
import dev.roadrunner.dacs.Accelerators;
import dev.roadrunner.executor.pipeline.SpePool;

/** Offers SPEs in this JVM. */
public final class LocalProvider implements AlfProvider {
  /** For the service loader. */
  public LocalProvider() {}

  @Override
  public boolean offers(Accelerators accelerators) {
    return accelerators instanceof Accelerators.Local;
  }

  @Override
  public Alf open(Settings settings) {
    SpePool spes = new SpePool(settings.spes(), settings.localStoreBytes(), settings.mode());
    try {
      return new Pool(settings, spes);
    } catch (RuntimeException | OutOfMemoryError e) {
      spes.close();
      throw e;
    }
  }
}
