/** Finds the mistakes of tasks in {@code CHECKED} mode. */
@NullMarked
package dev.roadrunner.executor.check;

import org.jspecify.annotations.NullMarked;
