/** Runs SPE programs. */
@NullMarked
package dev.roadrunner.executor.program;

import org.jspecify.annotations.NullMarked;
