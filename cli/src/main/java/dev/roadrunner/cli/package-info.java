/** The tools behind the {@code roadrunner} command. */
@NullMarked
package dev.roadrunner.cli;

import org.jspecify.annotations.NullMarked;
