/** Diffusion on a square plate, as a stencil that takes several steps in each visit to a tile. */
@NullMarked
package dev.roadrunner.samples.heat;

import org.jspecify.annotations.NullMarked;
