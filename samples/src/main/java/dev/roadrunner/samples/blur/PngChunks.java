package dev.roadrunner.samples.blur;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.color.ICC_Profile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import org.jspecify.annotations.Nullable;

/** The parts of a PNG's metadata that ImageIO leaves to its caller. */
final class PngChunks {
  private static final String FORMAT = "javax_imageio_png_1.0";

  private final IIOMetadataNode root;

  PngChunks(IIOMetadata metadata) {
    root = (IIOMetadataNode) metadata.getAsTree(FORMAT);
  }

  /** The space of the embedded profile; without one that fits, the standard grey or RGB. */
  ColorSpace colourSpace() throws IOException {
    boolean grey = header("colorType").startsWith("Gray");
    ColorSpace standard = ColorSpace.getInstance(grey ? ColorSpace.CS_GRAY : ColorSpace.CS_sRGB);
    IIOMetadataNode chunk = find("iCCP");
    if (chunk == null) {
      return standard;
    }
    try (var in =
        new InflaterInputStream(new ByteArrayInputStream((byte[]) chunk.getUserObject()))) {
      var embedded = new ICC_ColorSpace(ICC_Profile.getInstance(in.readAllBytes()));
      return embedded.getType() == standard.getType() ? embedded : standard;
    }
  }

  /** The 8-bit level that is transparent in a grey image of fewer bits, or -1. */
  int shallowGreyKey() {
    int bits = Integer.parseInt(header("bitDepth"));
    IIOMetadataNode key = find("tRNS_Grayscale");
    return key == null || bits >= 8
        ? -1
        : Integer.parseInt(key.getAttribute("gray")) * 255 / ((1 << bits) - 1);
  }

  /** Adds the profile of a space, unless the space only stands for an untagged image. */
  static void embed(ColorSpace space, IIOMetadata metadata) throws IOException {
    if (space.isCS_sRGB() || space.equals(ColorSpace.getInstance(ColorSpace.CS_GRAY))) {
      return;
    }
    var chunk = new IIOMetadataNode("iCCP");
    chunk.setAttribute("profileName", "ICC profile");
    chunk.setAttribute("compressionMethod", "deflate");
    byte[] profile = ((ICC_ColorSpace) space).getProfile().getData();
    try (var in = new DeflaterInputStream(new ByteArrayInputStream(profile))) {
      chunk.setUserObject(in.readAllBytes());
    }
    var tree = new IIOMetadataNode(FORMAT);
    tree.appendChild(chunk);
    metadata.mergeTree(FORMAT, tree);
  }

  private String header(String field) {
    return ((IIOMetadataNode) root.getFirstChild()).getAttribute(field);
  }

  private @Nullable IIOMetadataNode find(String name) {
    return (IIOMetadataNode) root.getElementsByTagName(name).item(0);
  }
}
