/**
 * Runs kernels over data in blocks that fit an SPE's local store, after IBM's Accelerated Library
 * Framework. Start at {@link dev.roadrunner.alf.Alf}.
 */
@NullMarked
package dev.roadrunner.alf;

import org.jspecify.annotations.NullMarked;
