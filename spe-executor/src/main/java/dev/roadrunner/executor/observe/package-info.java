/** Statistics, flight recorder events and traces. */
@NullMarked
package dev.roadrunner.executor.observe;

import org.jspecify.annotations.NullMarked;
