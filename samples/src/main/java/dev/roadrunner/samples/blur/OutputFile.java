package dev.roadrunner.samples.blur;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Locale;
import java.util.UUID;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.stream.FileImageOutputStream;
import javax.imageio.stream.ImageOutputStream;

/** A PNG or JPEG to write. What cannot work is refused before the blur. */
final class OutputFile {
  private static final float JPEG_QUALITY = 0.95f;
  private static final int JPEG_MAX_SIDE = 65_500;

  private final Path name;
  private final Path target;
  private final boolean isJpeg;

  OutputFile(Path name) throws IOException {
    this.name = name;
    // Replacing a symbolic link would leave the file behind it as it was.
    target = Files.exists(name) ? name.toRealPath() : name.toAbsolutePath();
    String lowerCase = name.toString().toLowerCase(Locale.ROOT);
    isJpeg = lowerCase.endsWith(".jpg") || lowerCase.endsWith(".jpeg");
    Path folder = target.getParent();
    if (folder == null || Files.isDirectory(target)) {
      throw refusal("it is a directory");
    }
    if (!isJpeg && !lowerCase.endsWith(".png")) {
      throw refusal("unknown extension; use .png, .jpg or .jpeg");
    }
    if (!Files.isDirectory(folder)) {
      throw refusal("there is no folder " + folder);
    }
    if (!Files.isWritable(folder) || (Files.exists(target) && !Files.isWritable(target))) {
      throw refusal("permission denied");
    }
  }

  /** Refuses a picture that this file's format cannot hold. */
  void requireFits(Picture picture) throws IOException {
    if (isJpeg && !picture.isOpaque()) {
      throw refusal("the image has transparency, which JPEG cannot hold; use .png");
    }
    if (isJpeg && Math.max(picture.width(), picture.height()) > JPEG_MAX_SIDE) {
      throw refusal("a JPEG has at most " + JPEG_MAX_SIDE + " pixels a side; use .png");
    }
  }

  /** Writes a draft beside the file and renames it, so that a failure leaves the old file whole. */
  void write(Picture picture) throws IOException {
    Path draft = target.resolveSibling(".blur-" + UUID.randomUUID());
    draft.toFile().deleteOnExit();
    try {
      try (var file = new RandomAccessFile(draft.toFile(), "rw");
          var stream = new FileImageOutputStream(file)) {
        var old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (old != null && Files.exists(target)) {
          Files.setPosixFilePermissions(draft, old.readAttributes().permissions());
        }
        encode(isJpeg ? picture.toEightBitColours() : picture, stream);
        file.getFD().sync();
      }
      Files.move(draft, target, ATOMIC_MOVE);
    } catch (IOException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      throw new IOException("cannot write " + name + ": " + cause.getMessage(), e);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private void encode(Picture picture, ImageOutputStream stream) throws IOException {
    ImageWriter writer = ImageIO.getImageWritersByFormatName(isJpeg ? "jpeg" : "png").next();
    try {
      ImageWriteParam param = writer.getDefaultWriteParam();
      IIOMetadata metadata = null;
      if (isJpeg) {
        param.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
        param.setCompressionQuality(JPEG_QUALITY);
      } else {
        metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(picture.image()), param);
        PngChunks.embed(picture.space(), metadata);
      }
      writer.setOutput(stream);
      writer.write(null, new IIOImage(picture.image(), null, metadata), param);
    } finally {
      writer.dispose();
    }
  }

  private IOException refusal(String cause) {
    return new IOException("cannot write " + name + ": " + cause);
  }
}
