/**
 * A Gaussian blur of a PNG or JPEG, as a ghost-zone stencil on two-dimensional grids. Start with
 * {@code Blur}, which describes the tasks, and {@code Gaussian}, their inner loop.
 */
@NullMarked
package dev.roadrunner.samples.blur;

import org.jspecify.annotations.NullMarked;
