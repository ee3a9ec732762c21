/** Effective addresses, DMA queues and lock lines. */
@NullMarked
package dev.roadrunner.executor.program.dma;

import org.jspecify.annotations.NullMarked;
