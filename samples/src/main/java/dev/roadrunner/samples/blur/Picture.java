package dev.roadrunner.samples.blur;

import dev.roadrunner.alf.Grid;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.DataBufferUShort;
import java.awt.image.WritableRaster;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** An image whose samples lie pixel by pixel in one array, with the values that a file holds. */
final class Picture {
  private final PixelFormat format;
  private final BufferedImage image;

  /** A picture of zeros. */
  Picture(int width, int height, ColorSpace space, boolean hasAlpha, int bits) {
    format = new PixelFormat(space.getNumComponents(), hasAlpha, bits);
    var model =
        new ComponentColorModel(
            space,
            hasAlpha,
            /* isAlphaPremultiplied= */ false,
            hasAlpha ? Transparency.TRANSLUCENT : Transparency.OPAQUE,
            bits == 8 ? DataBuffer.TYPE_BYTE : DataBuffer.TYPE_USHORT);
    image =
        new BufferedImage(model, model.createCompatibleWritableRaster(width, height), false, null);
  }

  /** A picture of zeros with this one's size, format and colour space. */
  Picture blank() {
    return new Picture(width(), height(), space(), format.hasAlpha(), format.bits());
  }

  /** The pixels, as tasks take them. Nothing is copied. */
  Grid grid() {
    DataBuffer buffer = raster().getDataBuffer();
    MemorySegment samples =
        buffer instanceof DataBufferByte bytes
            ? MemorySegment.ofArray(bytes.getData())
            : MemorySegment.ofArray(((DataBufferUShort) buffer).getData());
    return Grid.of(samples, format.stored(), height(), width());
  }

  boolean isOpaque() {
    int[] alphas = new int[width()];
    for (int y = 0; format.hasAlpha() && y < height(); y++) {
      for (int alpha : raster().getSamples(0, y, width(), 1, format.colours(), alphas)) {
        if (alpha != (1 << format.bits()) - 1) {
          return false;
        }
      }
    }
    return true;
  }

  /** The colours alone, in 8 bits. */
  Picture toEightBitColours() {
    if (format.bits() == 8 && !format.hasAlpha()) {
      return this;
    }
    var narrow = new Picture(width(), height(), space(), false, 8);
    int divisor = ((1 << format.bits()) - 1) / 255;
    int[] row = new int[width()];
    for (int y = 0; y < height(); y++) {
      for (int colour = 0; colour < format.colours(); colour++) {
        raster().getSamples(0, y, width(), 1, colour, row);
        Arrays.setAll(row, x -> (row[x] + divisor / 2) / divisor);
        narrow.raster().setSamples(0, y, width(), 1, colour, row);
      }
    }
    return narrow;
  }

  int width() {
    return image.getWidth();
  }

  int height() {
    return image.getHeight();
  }

  PixelFormat format() {
    return format;
  }

  ColorSpace space() {
    return image.getColorModel().getColorSpace();
  }

  WritableRaster raster() {
    return image.getRaster();
  }

  BufferedImage image() {
    return image;
  }
}
