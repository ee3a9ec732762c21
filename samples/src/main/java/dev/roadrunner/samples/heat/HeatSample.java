package dev.roadrunner.samples.heat;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.samples.Result;
import dev.roadrunner.samples.Sample;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Lets a sine mode decay, checks it against the closed form, and draws it. */
@Command(name = "heat", description = "2-D diffusion, as a repeated stencil.")
public final class HeatSample extends Sample {
  private static final int MAX_PICTURE_SIDE = 1024;

  @Option(names = "--n", description = "The cells along each side. Default: ${DEFAULT-VALUE}.")
  int n = 1024;

  @Option(names = "--steps", description = "The time steps. Default: ${DEFAULT-VALUE}.")
  int steps = 2000;

  @Option(
      names = "--waves",
      description = "The half waves along each side. Default: ${DEFAULT-VALUE}.")
  int waves = 6;

  @Option(names = "--png", description = "Where the picture goes. Default: ${DEFAULT-VALUE}.")
  Path png = Path.of("heat.png");

  /** For picocli. */
  public HeatSample() {}

  @Override
  protected Result run(Alf alf) throws IOException {
    if (n < 1 || steps < 1 || waves < 1) {
      throw new IllegalArgumentException("--n, --steps and --waves must be at least 1");
    }
    if (Files.isDirectory(png) || !Files.isDirectory(png.toAbsolutePath().resolveSibling("."))) {
      throw new IOException("cannot write " + png + ": it must be a file in a folder that exists");
    }
    requireMemory("n = " + n, 2.0 * n * n * Double.BYTES);
    Grid from = Grid.of(alf.allocate(JAVA_DOUBLE, (long) n * n), JAVA_DOUBLE, n, n);
    Grid to = Grid.of(alf.allocate(JAVA_DOUBLE, (long) n * n), JAVA_DOUBLE, n, n);
    SineMode mode = new SineMode(n, waves);
    mode.fill(alf, from);

    long start = System.nanoTime();
    progress().follow(Diffusion.submit(alf, from, to, steps));
    double seconds = (System.nanoTime() - start) / 1e9;

    double amplitude = mode.amplitude(steps);
    double error = mode.error(alf, to, amplitude);
    draw(to.data());
    // Each step may round each cell by a few units in the last place, and so may the sines.
    return new Result(error <= 1e-15 * (steps + 10.0 * waves))
        .with("n", "%d", n)
        .with("steps", "%d", steps)
        .with("amplitude", "%.12g", amplitude)
        .with("error", "%.3g", error)
        .with("seconds", "%.3f", seconds);
  }

  /** Red is hot and blue is cold. Full colour is the amplitude at the start. */
  private void draw(MemorySegment plate) throws IOException {
    int side = Math.min(n, MAX_PICTURE_SIDE);
    BufferedImage picture = new BufferedImage(side, side, BufferedImage.TYPE_INT_RGB);
    for (int y = 0; y < side; y++) {
      for (int x = 0; x < side; x++) {
        double heat = plate.getAtIndex(JAVA_DOUBLE, (long) y * n / side * n + (long) x * n / side);
        picture.setRGB(
            x, y, Color.HSBtoRGB(heat > 0 ? 0 : 0.6f, (float) Math.min(1, Math.abs(heat)), 1));
      }
    }
    ImageIO.write(picture, "png", png.toFile());
    out().println("Wrote " + png);
  }
}
