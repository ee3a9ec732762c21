package dev.roadrunner.executor.pipeline;

import dev.roadrunner.executor.engine.Run;

/** Works out where a block's buffers lie in main memory. */
interface BlockShaper {
  /** Shapes a frame for a block, or says that the block was stolen meanwhile. */
  boolean shape(Frame frame, long block, Run run);
}
