/** K-means clustering of a memory-mapped file, with a table and a custom reduction. */
@NullMarked
package dev.roadrunner.samples.kmeans;

import org.jspecify.annotations.NullMarked;
