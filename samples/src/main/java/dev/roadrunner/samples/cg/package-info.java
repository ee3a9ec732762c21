/** Conjugate gradients on a sparse matrix, with ragged rows and shared data. */
@NullMarked
package dev.roadrunner.samples.cg;

import org.jspecify.annotations.NullMarked;
