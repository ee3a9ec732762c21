package dev.roadrunner.alf.spi;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Mode;
import dev.roadrunner.dacs.Accelerators;
import java.time.Duration;

/** The checked settings of an {@link Alf.Builder}. */
public record Settings(
    Mode mode, int spes, int localStoreBytes, Accelerators accelerators, Duration closeTimeout) {}
