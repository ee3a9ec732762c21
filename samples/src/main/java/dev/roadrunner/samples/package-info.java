/** What the samples share: the command line, progress and the closing line. */
@NullMarked
package dev.roadrunner.samples;

import org.jspecify.annotations.NullMarked;
