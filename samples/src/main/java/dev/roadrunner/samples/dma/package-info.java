/** The classic double-buffered loop, written by hand against the MFC. */
@NullMarked
package dev.roadrunner.samples.dma;

import org.jspecify.annotations.NullMarked;
