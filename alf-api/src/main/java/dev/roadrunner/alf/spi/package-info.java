/**
 * For runtimes, not applications: the provider service, and the plan that a submitted task becomes.
 * A plan's serialized form is for use between equal versions, and is not a storage format.
 */
@NullMarked
package dev.roadrunner.alf.spi;

import org.jspecify.annotations.NullMarked;
