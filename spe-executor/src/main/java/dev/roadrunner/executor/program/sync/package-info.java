/** How the parties of a cell wait, fail and send each other words. */
@NullMarked
package dev.roadrunner.executor.program.sync;

import org.jspecify.annotations.NullMarked;
