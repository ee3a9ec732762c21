package dev.roadrunner.samples.blur;

import com.drew.imaging.ImageMetadataReader;
import com.drew.imaging.ImageProcessingException;
import com.drew.metadata.exif.ExifIFD0Directory;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.nio.file.Path;

/** How a viewer turns a stored image: it mirrors the rows, reverses their order, or transposes. */
record Orientation(boolean mirrors, boolean reversesRows, boolean transposes) {
  /** The orientation in the file's EXIF data; upright if it has none. */
  static Orientation of(Path file) throws IOException, ImageProcessingException {
    ExifIFD0Directory exif =
        ImageMetadataReader.readMetadata(file.toFile())
            .getFirstDirectoryOfType(ExifIFD0Directory.class);
    Integer tag = exif == null ? null : exif.getInteger(ExifIFD0Directory.TAG_ORIENTATION);
    return switch (tag == null ? 1 : tag) {
      case 2 -> new Orientation(true, false, false);
      case 3 -> new Orientation(true, true, false);
      case 4 -> new Orientation(false, true, false);
      case 5 -> new Orientation(false, false, true);
      case 6 -> new Orientation(false, true, true);
      case 7 -> new Orientation(true, true, true);
      case 8 -> new Orientation(true, false, true);
      default -> new Orientation(false, false, false);
    };
  }

  /** Puts the samples of stored row {@code y}, which it overwrites, where a viewer shows them. */
  void place(int[] row, int y, WritableRaster upright) {
    int channels = upright.getNumBands();
    for (int left = 0, right = row.length - channels;
        mirrors && left < right;
        left += channels, right -= channels) {
      for (int channel = 0; channel < channels; channel++) {
        int sample = row[left + channel];
        row[left + channel] = row[right + channel];
        row[right + channel] = sample;
      }
    }
    int width = upright.getWidth();
    int height = upright.getHeight();
    if (transposes) {
      upright.setPixels(reversesRows ? width - 1 - y : y, 0, 1, height, row);
    } else {
      upright.setPixels(0, reversesRows ? height - 1 - y : y, width, 1, row);
    }
  }
}
