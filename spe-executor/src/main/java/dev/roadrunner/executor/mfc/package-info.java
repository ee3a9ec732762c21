/** The memory flow controller: tagged transfers between main memory and a local store. */
@NullMarked
package dev.roadrunner.executor.mfc;

import org.jspecify.annotations.NullMarked;
