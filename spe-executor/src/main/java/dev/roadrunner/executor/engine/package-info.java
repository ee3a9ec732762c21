/** The seam between the scheduler and whatever runs blocks. */
@NullMarked
package dev.roadrunner.executor.engine;

import org.jspecify.annotations.NullMarked;
