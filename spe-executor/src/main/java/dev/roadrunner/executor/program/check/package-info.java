/** What is known to have happened before what, and the accesses that must respect it. */
@NullMarked
package dev.roadrunner.executor.program.check;

import org.jspecify.annotations.NullMarked;
