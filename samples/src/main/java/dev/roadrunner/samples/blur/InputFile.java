package dev.roadrunner.samples.blur;

import com.drew.imaging.ImageProcessingException;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.stream.FileImageInputStream;

/** Reads a PNG or JPEG upright. Samples stay in the file's colour space, unless that is CMYK. */
final class InputFile {
  /** The JPEG decoder only warns of missing data, and fills the rest with grey. */
  private static final Pattern DATA_MISSING = Pattern.compile("(?i)truncated|premature end");

  private InputFile() {}

  static Picture read(Path file) throws IOException {
    if (!Files.exists(file)) {
      throw new IOException("cannot read " + file + ": no such file");
    }
    if (Files.isDirectory(file)) {
      throw new IOException("cannot read " + file + ": it is a directory");
    }
    try (var stream = new FileImageInputStream(file.toFile())) {
      Iterator<ImageReader> readers = ImageIO.getImageReaders(stream);
      ImageReader reader = readers.hasNext() ? readers.next() : null;
      if (reader == null || !reader.getFormatName().matches("(?i)png|jpeg")) {
        throw new IOException("cannot read " + file + ": it is not a PNG or JPEG image");
      }
      try {
        reader.setInput(stream);
        return decode(reader, file);
      } catch (IOException | ImageProcessingException | RuntimeException e) {
        throw new IOException("cannot read " + file + ": " + explain(e), e);
      } finally {
        reader.dispose();
      }
    }
  }

  private static Picture decode(ImageReader reader, Path file)
      throws IOException, ImageProcessingException {
    requireMemory(reader);
    if (reader.getFormatName().equalsIgnoreCase("png")) {
      var chunks = new PngChunks(reader.getImageMetadata(0));
      Picture picture = upright(reader.read(0), chunks.colourSpace(), Orientation.of(file));
      // ImageIO compares such a key with samples that it has already widened to 8 bits.
      if (chunks.shallowGreyKey() >= 0) {
        keyOut(picture, chunks.shallowGreyKey());
      }
      return picture;
    }
    List<String> warnings = new ArrayList<>();
    reader.addIIOReadWarningListener((_, warning) -> warnings.add(warning));
    ImageReadParam param = reader.getDefaultReadParam();
    ImageTypeSpecifier stored = reader.getRawImageType(0);
    if (stored.getColorModel().getColorSpace().getType() != ColorSpace.TYPE_CMYK) {
      param.setDestinationType(stored);
    }
    BufferedImage image = reader.read(0, param);
    if (warnings.stream().anyMatch(DATA_MISSING.asPredicate())) {
      throw new EOFException();
    }
    return upright(image, image.getColorModel().getColorSpace(), Orientation.of(file));
  }

  /** Goes by the header alone, so that a refusal is quick. */
  private static void requireMemory(ImageReader reader) throws IOException {
    int width = reader.getWidth(0);
    int height = reader.getHeight(0);
    ColorModel model = reader.getImageTypes(0).next().getColorModel();
    double samples = (double) width * height * model.getNumComponents();
    String tooLarge = "%d x %d pixels are too large for memory: ".formatted(width, height);
    if (samples > Integer.MAX_VALUE - 8) {
      throw new TooLargeException(tooLarge + "an image holds at most 2^31 samples");
    }
    // The decoded image, the source and the result, and the floats between the two passes.
    long needed = (long) (samples * (3 * bits(model) / 8 + Float.BYTES));
    long limit = Runtime.getRuntime().maxMemory();
    if (needed > limit) {
      throw new TooLargeException(
          tooLarge
              + "they need %d MB, and the limit is %d MB; raise it with JDK_JAVA_OPTIONS=-Xmx%dg"
                  .formatted(needed >> 20, limit >> 20, (needed >> 30) + 2));
    }
  }

  /** Copies raw samples, as {@code getRGB} would take grey for linear and brighten it. */
  private static Picture upright(BufferedImage image, ColorSpace space, Orientation orientation) {
    ColorModel model = image.getColorModel();
    int width = image.getWidth();
    int height = image.getHeight();
    var picture =
        orientation.transposes()
            ? new Picture(height, width, space, model.hasAlpha(), bits(model))
            : new Picture(width, height, space, model.hasAlpha(), bits(model));
    int[] row = new int[width * picture.format().channels()];
    for (int y = 0; y < height; y++) {
      image.getRaster().getPixels(0, y, width, 1, row);
      if (model instanceof IndexColorModel palette) {
        lookUp(palette, picture.format(), row);
      }
      orientation.place(row, y, picture.raster());
    }
    return picture;
  }

  /** Expands the palette indices at the start of the row, from the last so that none is lost. */
  private static void lookUp(IndexColorModel palette, PixelFormat format, int[] row) {
    int[] rgba = new int[4];
    for (int x = row.length / format.channels() - 1; x >= 0; x--) {
      palette.getComponents(row[x], rgba, 0);
      rgba[format.colours()] = rgba[3];
      System.arraycopy(rgba, 0, row, x * format.channels(), format.channels());
    }
  }

  private static void keyOut(Picture greyAndAlpha, int key) {
    for (int y = 0; y < greyAndAlpha.height(); y++) {
      for (int x = 0; x < greyAndAlpha.width(); x++) {
        int grey = greyAndAlpha.raster().getSample(x, y, 0);
        greyAndAlpha.raster().setSample(x, y, 1, grey == key ? 0 : 255);
      }
    }
  }

  private static int bits(ColorModel model) {
    return model.getComponentSize(0) > 8 ? 16 : 8;
  }

  private static String explain(Throwable failure) {
    if (failure instanceof TooLargeException) {
      return String.valueOf(failure.getMessage());
    }
    if (failure instanceof EOFException) {
      return "the image is truncated";
    }
    Throwable cause = failure.getCause();
    return cause != null
        ? explain(cause)
        : "the image is truncated, damaged or unsupported (" + failure.getMessage() + ")";
  }

  private static final class TooLargeException extends IOException {
    private static final long serialVersionUID = 1;

    TooLargeException(String message) {
      super(message);
    }
  }
}
