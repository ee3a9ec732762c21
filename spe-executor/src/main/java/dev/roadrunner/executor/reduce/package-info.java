/**
 * Merges partial results in a tree that the block numbers fix: the node of level k that starts at
 * block b, a multiple of 2^k, is the merge of its two halves. Who ran a block does not matter.
 */
@NullMarked
package dev.roadrunner.executor.reduce;

import org.jspecify.annotations.NullMarked;
