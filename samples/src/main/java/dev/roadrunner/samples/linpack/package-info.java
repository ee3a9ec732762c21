/**
 * The Linpack benchmark: solves a dense system by blocked LU factorisation with row partial
 * pivoting.
 *
 * <p>Start with {@code StripMatrix}, the storage, then {@code LuSolver} and {@code Panel}, the
 * algorithm. Each class named {@code ...Kernel} holds one kernel and the description of its task,
 * and knows only of the segments that it is given.
 */
@NullMarked
package dev.roadrunner.samples.linpack;

import org.jspecify.annotations.NullMarked;
