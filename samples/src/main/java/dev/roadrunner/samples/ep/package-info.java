/** The NAS "embarrassingly parallel" benchmark, as reductions over a bare index range. */
@NullMarked
package dev.roadrunner.samples.ep;

import org.jspecify.annotations.NullMarked;
