/** Descriptions of accelerators, after IBM's Data Communication and Synchronization library. */
@NullMarked
package dev.roadrunner.dacs;

import org.jspecify.annotations.NullMarked;
