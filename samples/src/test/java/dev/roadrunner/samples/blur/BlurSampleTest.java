package dev.roadrunner.samples.blur;

import static dev.roadrunner.samples.blur.BlurTest.blank;
import static dev.roadrunner.samples.blur.BlurTest.blur;
import static dev.roadrunner.samples.blur.BlurTest.noise;
import static dev.roadrunner.samples.blur.BlurTest.samples;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.within;

import dev.roadrunner.alf.Mode;
import dev.roadrunner.samples.Samples;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_ColorSpace;
import java.awt.color.ICC_Profile;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BlurSampleTest {
  /** So small that the blur changes nothing, which shows what reading and writing do. */
  private static final String NO_BLUR = "0.01";

  @TempDir Path folder;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @ParameterizedTest
  @CsvSource({
    "1, false, 8", "1, true, 8", "3, false, 8", "3, true, 8",
    "1, false, 16", "1, true, 16", "3, false, 16", "3, true, 16"
  })
  void blursInPlaceAndKeepsTheFormat(int colours, boolean hasAlpha, int bits) throws IOException {
    Picture source = noise(blank(13, 7, colours, hasAlpha, bits));
    Path file = save(source, "my photo.PNG");

    assertThat(run(file, file, "1.5")).isZero();

    assertThat(samplesOf(file)).isEqualTo(samples(blur(source, 1.5, Mode.FAST)));
    assertThat(out.toString().lines().toList().getLast())
        .startsWith(
            "width=13 height=7 channels=%d bits=%d sigma=1.5 max_error=0."
                .formatted(source.format().channels(), bits))
        .endsWith(" verified=true");
    assertThat(folder.toFile().list()).containsExactly("my photo.PNG");
  }

  @ParameterizedTest
  @CsvSource({
    "grey1.png, 255 0",
    "grey4.png, 85 170",
    "grey2-key.png, 170 255 0 0",
    "grey16-key.png, 30000 65535 0 0",
    "rgb-key.png, 200 100 50 255 0 0 0 0",
    "palette2.png, 200 100 50 1 2 3",
    "palette-alpha.png, 200 100 50 255 1 2 3 128",
    "interlaced.png, 200 100 50 1 2 3",
  })
  void readsEveryKindOfPng(String name, String expected) throws IOException {
    assertThat(samplesOf(copy(fixture(name), "out.png"))).isEqualTo(numbers(expected));
  }

  @ParameterizedTest
  @ValueSource(strings = {"progressive.jpg", "cmyk.jpg"})
  void readsEveryKindOfJpeg(String name) throws IOException {
    int[] samples = samplesOf(copy(fixture(name), "out.JPEG"));

    // CMYK with no profile is converted by the system's, where there is one.
    int slack = name.equals("cmyk.jpg") ? 30 : 2;
    assertThat(samples).hasSize(8 * 8 * 3);
    assertThat(samples[0]).isCloseTo(200, within(slack));
    assertThat(samples[1]).isCloseTo(100, within(slack));
    assertThat(samples[2]).isCloseTo(50, within(slack));
  }

  /** The stored image is 3 x 2, with its pixels numbered in reading order. */
  @ParameterizedTest
  @CsvSource({
    "1, 3, 0 1 2 3 4 5", "2, 3, 2 1 0 5 4 3", "3, 3, 5 4 3 2 1 0", "4, 3, 3 4 5 0 1 2",
    "5, 2, 0 3 1 4 2 5", "6, 2, 3 0 4 1 5 2", "7, 2, 5 2 4 1 3 0", "8, 2, 2 5 1 4 0 3"
  })
  void turnsPhotosUpright(short orientation, int width, String order) throws IOException {
    Path photo = save(noise(blank(3, 2, 1, false, 8)), "photo.jpg");
    int[] stored = samplesOf(photo);
    Files.write(photo, withOrientation(Files.readAllBytes(photo), orientation));

    Path upright = copy(photo, "out.png");

    assertThat(ImageIO.read(upright.toFile()).getWidth()).isEqualTo(width);
    assertThat(samplesOf(upright))
        .isEqualTo(Arrays.stream(numbers(order)).map(pixel -> stored[pixel]).toArray());
  }

  @Test
  void aColourProfileSurvivesBothFormats() throws IOException {
    byte[] profile = ICC_Profile.getInstance(ColorSpace.CS_LINEAR_RGB).getData();
    var linear = new Picture(8, 8, new ICC_ColorSpace(ICC_Profile.getInstance(profile)), false, 8);
    linear.grid().data().fill((byte) 55);

    Path last = copy(copy(save(linear, "first.jpg"), "second.png"), "last.jpg");

    assertThat(samples(InputFile.read(last))).containsOnly(55);
    // 55 in linear light is 128 in sRGB.
    assertThat(ImageIO.read(last.toFile()).getRGB(0, 0) & 0xFF).isCloseTo(128, within(1));
  }

  @Test
  void aJpegTakesSixteenBitsAndAlphaThatHidesNothing() throws IOException {
    Picture grey = blank(1, 1, 1, true, 16);
    grey.raster().setPixel(0, 0, new int[] {100 * 257, 65_535});

    assertThat(samplesOf(copy(save(grey, "in.png"), "out.jpg"))).containsExactly(100);
  }

  @ParameterizedTest
  @CsvSource({
    "missing.png, out.png, 2, no such file",
    "., out.png, 2, it is a directory",
    "text.png, out.png, 2, not a PNG or JPEG",
    "cut.png, out.png, 2, truncated",
    "cut.jpg, out.png, 2, truncated",
    "huge.png, out.png, 2, 100000 x 100000 pixels are too large for memory",
    "missing.png, out.gif, 2, unknown extension",
    "missing.png, nowhere/out.png, 2, there is no folder",
    "clear.png, ., 2, it is a directory",
    "clear.png, out.jpg, 2, transparency",
    "wide.png, out.jpg, 2, at most 65500 pixels",
    "clear.png, out.png, NaN, --sigma must be above 0 and at most 250",
    "clear.png, out.png, 0, --sigma must be",
    "clear.png, out.png, -1, --sigma must be",
    "clear.png, out.png, 250.1, --sigma must be",
  })
  void refusesBadInputInOneLineAndLosesNothing(String in, String target, String sigma, String cause)
      throws IOException {
    Files.writeString(folder.resolve("text.png"), "This is no image.");
    fixture("huge.png");
    save(blank(2, 2, 3, true, 8), "clear.png");
    save(blank(65_501, 1, 1, false, 8), "wide.png");
    for (String name : new String[] {"cut.png", "cut.jpg"}) {
      byte[] whole = Files.readAllBytes(save(noise(blank(40, 40, 3, false, 8)), name));
      Files.write(folder.resolve(name), Arrays.copyOf(whole, whole.length * 3 / 4));
    }
    Path oldPng = Files.writeString(folder.resolve("out.png"), "old");
    Path oldJpeg = Files.writeString(folder.resolve("out.jpg"), "old");
    String[] before = folder.toFile().list();

    assertThat(run(folder.resolve(in), folder.resolve(target), sigma)).isEqualTo(2);

    assertThat(err.toString()).hasLineCount(1).startsWith("blur: ").contains(cause);
    assertThat(out.toString()).isEmpty();
    assertThat(oldPng).hasContent("old");
    assertThat(oldJpeg).hasContent("old");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder(before);
  }

  @Test
  void aFailedWriteLeavesTheOldFileAndNoDraft() throws IOException {
    Path old = Files.writeString(folder.resolve("out.jpg"), "old");
    Picture tooWideToEncode = blank(70_000, 1, 1, false, 8);

    assertThatIOException()
        .isThrownBy(() -> new OutputFile(old).write(tooWideToEncode))
        .withMessageStartingWith("cannot write " + old);

    assertThat(old).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("out.jpg");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void replacingAFileKeepsItsPermissionsAndLinks() throws IOException {
    Path old = Files.writeString(folder.resolve("private.png"), "old");
    Files.setPosixFilePermissions(old, PosixFilePermissions.fromString("rw-------"));
    Files.createSymbolicLink(folder.resolve("link.png"), old);

    assertThat(copy(fixture("grey1.png"), "link.png")).isSymbolicLink();

    assertThat(samplesOf(old)).containsExactly(255, 0);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(old)))
        .isEqualTo("rw-------");
  }

  private int run(Path in, Path target, String sigma) {
    return Samples.commandLine()
        .setOut(new PrintWriter(out, true))
        .setErr(new PrintWriter(err, true))
        .execute("blur", in.toString(), target.toString(), "--sigma", sigma);
  }

  private Path copy(Path in, String name) {
    Path target = folder.resolve(name);
    assertThat(run(in, target, NO_BLUR)).as(err::toString).isZero();
    return target;
  }

  private Path save(Picture picture, String name) throws IOException {
    Path file = folder.resolve(name);
    String format = name.endsWith(".jpg") ? "jpeg" : "png";
    assertThat(ImageIO.write(picture.image(), format, file.toFile())).isTrue();
    return file;
  }

  private Path fixture(String name) throws IOException {
    try (var in = BlurSampleTest.class.getResourceAsStream("/blur/" + name)) {
      return Files.write(folder.resolve(name), in.readAllBytes());
    }
  }

  private static int[] samplesOf(Path file) throws IOException {
    BufferedImage image = ImageIO.read(file.toFile());
    return image.getRaster().getPixels(0, 0, image.getWidth(), image.getHeight(), (int[]) null);
  }

  private static int[] numbers(String spaced) {
    return Stream.of(spaced.split(" ")).mapToInt(Integer::parseInt).toArray();
  }

  /** Puts an APP1 segment, whose one EXIF entry is the orientation, after the start marker. */
  private static byte[] withOrientation(byte[] jpeg, short orientation) {
    return ByteBuffer.allocate(jpeg.length + 36)
        .put(jpeg, 0, 2)
        .putInt(0xFFE1_0022)
        .put("Exif\0\0MM\0*".getBytes(US_ASCII))
        .putInt(8)
        .putShort((short) 1)
        .putInt(0x0112_0003)
        .putInt(1)
        .putShort(orientation)
        .put(new byte[6])
        .put(jpeg, 2, jpeg.length - 2)
        .array();
  }
}
