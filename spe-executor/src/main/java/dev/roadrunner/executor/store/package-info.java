/** Local stores, what fits in them, and the main memory that a pool allocates. */
@NullMarked
package dev.roadrunner.executor.store;

import org.jspecify.annotations.NullMarked;
