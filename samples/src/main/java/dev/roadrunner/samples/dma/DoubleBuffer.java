package dev.roadrunner.samples.dma;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.roadrunner.spe.Dma;
import dev.roadrunner.spe.Outbox;
import dev.roadrunner.spe.SpeProgram;
import dev.roadrunner.spe.Spu;
import java.lang.foreign.MemorySegment;

/** Streams a share through two pairs of buffers, and mails the number of tiles to the host. */
record DoubleBuffer() implements SpeProgram {
  private static final int TILE = Dma.MAX_BYTES;

  static double function(double x) {
    return 2 * x + 1;
  }

  @Override
  public void run(Spu spu, long argument) {
    int block = spu.allocate(ControlBlock.BYTES);
    spu.get(block, argument, ControlBlock.BYTES, 0);
    spu.awaitAll(1);
    ControlBlock share = ControlBlock.read(spu.reading(block, ControlBlock.BYTES));

    // Each pair of buffers has the tag of its index.
    int[] in = {spu.allocate(TILE), spu.allocate(TILE)};
    int[] out = {spu.allocate(TILE), spu.allocate(TILE)};
    int now = 0;
    int tiles = 0;
    spu.get(in[now], share.in(), tileAt(share, 0), now);
    for (long at = 0; at < share.bytes(); at += TILE) {
      int next = now ^ 1;
      spu.get(in[next], share.in() + at + TILE, tileAt(share, at + TILE), next);
      // This also waits for the put that last used out[now].
      spu.awaitAll(1 << now);
      int bytes = tileAt(share, at);
      compute(spu.localStore().asSlice(in[now], bytes), spu.localStore().asSlice(out[now], bytes));
      spu.put(out[now], share.out() + at, bytes, now);
      now = next;
      tiles++;
    }
    spu.awaitAll(0b11);
    spu.writeMailbox(Outbox.PLAIN, tiles);
  }

  /** Past the end it is 0, and such a get moves nothing. */
  private static int tileAt(ControlBlock share, long at) {
    return Math.clamp(share.bytes() - at, 0, TILE);
  }

  private static void compute(MemorySegment in, MemorySegment out) {
    int count = (int) (in.byteSize() / Double.BYTES);
    for (int i = 0; i < count; i++) {
      out.setAtIndex(JAVA_DOUBLE, i, function(in.getAtIndex(JAVA_DOUBLE, i)));
    }
  }
}
