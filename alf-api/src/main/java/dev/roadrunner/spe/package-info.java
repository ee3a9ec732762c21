/** Programs that drive an SPE's memory flow controller themselves. */
@NullMarked
package dev.roadrunner.spe;

import org.jspecify.annotations.NullMarked;
