package dev.roadrunner.samples.blur;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import java.io.Serializable;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;

/**
 * How a pixel is stored, and its conversion to and from the floats that are blurred. Those have
 * their colours multiplied by alpha, so that the colour of a clear pixel counts for nothing.
 *
 * @param colours 1 for grey, or 3 for red, green and blue
 * @param hasAlpha whether an alpha sample follows the colours
 * @param bits the size of a sample: 8 or 16
 */
record PixelFormat(int colours, boolean hasAlpha, int bits) implements Serializable {
  int channels() {
    return hasAlpha ? colours + 1 : colours;
  }

  MemoryLayout stored() {
    return MemoryLayout.sequenceLayout(channels(), bits == 8 ? JAVA_BYTE : JAVA_SHORT);
  }

  MemoryLayout floats() {
    return MemoryLayout.sequenceLayout(channels(), JAVA_FLOAT);
  }

  /** The floats of {@code count} pixels, from pixel {@code first} on. */
  MemorySegment slice(MemorySegment floats, long first, long count) {
    return floats.asSlice(first * channels() * Float.BYTES, count * channels() * Float.BYTES);
  }

  /** Fills {@code floats} from the stored pixels that start at pixel {@code first}. */
  void unpack(MemorySegment stored, long first, MemorySegment floats) {
    MemorySegment samples = stored.asSlice(first * channels() * bits / 8);
    int count = (int) (floats.byteSize() / Float.BYTES);
    for (int i = 0; i < count; i++) {
      int sample =
          bits == 8
              ? Byte.toUnsignedInt(samples.getAtIndex(JAVA_BYTE, i))
              : Short.toUnsignedInt(samples.getAtIndex(JAVA_SHORT, i));
      floats.setAtIndex(JAVA_FLOAT, i, (float) sample);
    }
    for (int alpha = colours; hasAlpha && alpha < count; alpha += colours + 1) {
      scaleColours(floats, alpha, floats.getAtIndex(JAVA_FLOAT, alpha));
    }
  }

  /** Rounds {@code floats}, which it overwrites, into the stored pixels from {@code first} on. */
  void pack(MemorySegment floats, MemorySegment stored, long first) {
    MemorySegment samples = stored.asSlice(first * channels() * bits / 8);
    int count = (int) (floats.byteSize() / Float.BYTES);
    for (int alpha = colours; hasAlpha && alpha < count; alpha += colours + 1) {
      float opacity = floats.getAtIndex(JAVA_FLOAT, alpha);
      scaleColours(floats, alpha, opacity < 0.5f ? 0 : 1 / opacity);
    }
    for (int i = 0; i < count; i++) {
      int sample = (int) (floats.getAtIndex(JAVA_FLOAT, i) + 0.5f);
      if (bits == 8) {
        samples.setAtIndex(JAVA_BYTE, i, (byte) sample);
      } else {
        samples.setAtIndex(JAVA_SHORT, i, (short) Math.min(sample, 0xFFFF));
      }
    }
  }

  private void scaleColours(MemorySegment floats, int alphaIndex, float factor) {
    for (int i = alphaIndex - colours; i < alphaIndex; i++) {
      floats.setAtIndex(JAVA_FLOAT, i, floats.getAtIndex(JAVA_FLOAT, i) * factor);
    }
  }
}
