/** Assembles a pool from its parts. */
@NullMarked
package dev.roadrunner.executor;

import org.jspecify.annotations.NullMarked;
