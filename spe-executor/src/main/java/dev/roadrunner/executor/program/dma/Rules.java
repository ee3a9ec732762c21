package dev.roadrunner.executor.program.dma;

import dev.roadrunner.executor.program.check.Marks;
import dev.roadrunner.spe.Dma;
import dev.roadrunner.spe.DmaException;
import dev.roadrunner.spe.ListElement;
import dev.roadrunner.spe.Spu;

/** The Cell's rules for the operands of a command. */
final class Rules {
  static final int QUADWORD = 16;

  private Rules() {}

  static void requireTag(int tag) {
    if (tag < 0 || tag >= Marks.TAGS) {
      throw new DmaException("tag error: tags are 0 to 31, not " + tag + "; is it a mask?");
    }
  }

  static void requireTransfer(int local, long address, int bytes) {
    boolean quadwords = ((local | (int) address | bytes) & (QUADWORD - 1)) == 0;
    if (!quadwords || bytes < 0 || bytes > Dma.MAX_BYTES) {
      requireSmallTransfer(local, address, bytes);
    }
  }

  private static void requireSmallTransfer(int local, long address, int bytes) {
    boolean small = bytes >= 0 && bytes < QUADWORD && Integer.bitCount(bytes) <= 1;
    if (!small && (bytes < 0 || bytes > Dma.MAX_BYTES || bytes % QUADWORD != 0)) {
      throw new DmaException(
          "size error: a transfer has 0, 1, 2, 4 or 8 bytes, or a multiple of 16 up to 16384, not "
              + bytes);
    }
    if (((local ^ address) & (QUADWORD - 1)) != 0) {
      throw misaligned(local, address, "must agree in their low four bits");
    }
    int alignment = Math.clamp(bytes, 1, QUADWORD);
    if (local % alignment != 0) {
      throw misaligned(
          local, address, "must be multiples of %d to move %d bytes".formatted(alignment, bytes));
    }
  }

  static void requireList(int list, int listBytes) {
    if (listBytes < 0
        || listBytes % Long.BYTES != 0
        || listBytes > ListElement.MAX_COUNT * Long.BYTES) {
      throw new DmaException(
          "size error: a list has up to 2048 elements of 8 bytes, so it cannot have %d bytes"
              .formatted(listBytes));
    }
    if (list % Long.BYTES != 0) {
      throw new DmaException(
          "alignment error: the local address of a list must be a multiple of 8, not " + list);
    }
  }

  static void requireLine(int local, long address) {
    if (((local | address) & (Spu.LINE_BYTES - 1)) != 0) {
      throw misaligned(local, address, "must be multiples of 128 for a lock line");
    }
  }

  private static DmaException misaligned(int local, long address, String rule) {
    return new DmaException(
        "alignment error: local address 0x%x and effective address 0x%x %s"
            .formatted(local, address, rule));
  }
}
