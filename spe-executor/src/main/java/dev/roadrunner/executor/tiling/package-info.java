/** Chooses the tiles of a partitioned task. */
@NullMarked
package dev.roadrunner.executor.tiling;

import org.jspecify.annotations.NullMarked;
