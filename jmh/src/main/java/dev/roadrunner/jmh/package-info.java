/** Benchmarks of the public API. Each class times one job beside its peers. */
@NullMarked
package dev.roadrunner.jmh;

import org.jspecify.annotations.NullMarked;
