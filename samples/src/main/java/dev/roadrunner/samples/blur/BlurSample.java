package dev.roadrunner.samples.blur;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Task;
import dev.roadrunner.samples.Result;
import dev.roadrunner.samples.Sample;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Blurs an image file, and saves the result if a spot check finds it right. */
@Command(
    name = "blur",
    description = "Gaussian blur of a PNG or JPEG, as a ghost-zone stencil on grids.")
public final class BlurSample extends Sample {
  @Parameters(index = "0", paramLabel = "IN", description = "A PNG or JPEG image.")
  Path input;

  @Parameters(
      index = "1",
      paramLabel = "OUT",
      description = "A .png, .jpg or .jpeg file, which may be IN. Transparency needs .png.")
  Path output;

  @Option(
      names = "--sigma",
      paramLabel = "S",
      description =
          "The standard deviation in pixels, above 0 and at most "
              + Blur.MAX_SIGMA
              + ". Default: 2.")
  double sigma = 2;

  /** For picocli. */
  public BlurSample() {}

  @Override
  protected Result run(Alf alf) throws IOException {
    if (!(sigma > 0 && sigma <= Blur.MAX_SIGMA)) {
      throw new IllegalArgumentException(
          "--sigma must be above 0 and at most " + Blur.MAX_SIGMA + ", but is " + sigma);
    }
    var outputFile = new OutputFile(output);
    Picture source = InputFile.read(input);
    outputFile.requireFits(source);

    long start = System.nanoTime();
    Picture blurred = Blur.apply(alf, source, sigma, this::follow);
    double seconds = (System.nanoTime() - start) / 1e9;

    double error = SpotCheck.maxError(source, blurred, sigma);
    boolean verified = error <= SpotCheck.TOLERANCE;
    if (verified) {
      out().println("Writing " + output);
      outputFile.write(blurred);
    } else {
      out().println("The result is wrong, so " + output + " was not written");
    }
    return new Result(verified)
        .with("width", "%d", source.width())
        .with("height", "%d", source.height())
        .with("channels", "%d", source.format().channels())
        .with("bits", "%d", source.format().bits())
        .with("sigma", "%s", sigma)
        .with("max_error", "%.3f", error)
        .with("seconds", "%.3f", seconds);
  }

  private void follow(Task pass) {
    out().println("Blurring along the " + pass.name());
    progress().follow(pass);
  }
}
