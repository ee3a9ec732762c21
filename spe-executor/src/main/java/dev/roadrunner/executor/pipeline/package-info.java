/** The SPE pool: the engine that streams blocks through local stores in this JVM. */
@NullMarked
package dev.roadrunner.executor.pipeline;

import org.jspecify.annotations.NullMarked;
