/** The builders: they check a task's description and turn it into a plan. */
@NullMarked
package dev.roadrunner.executor.describe;

import org.jspecify.annotations.NullMarked;
