package dev.roadrunner.samples.heat;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;

import dev.roadrunner.alf.Alf;
import dev.roadrunner.alf.Grid;
import dev.roadrunner.alf.Reduction;
import dev.roadrunner.alf.SpeKernel;
import dev.roadrunner.alf.WorkBlock;
import java.io.Serializable;

/** A pattern that diffusion only scales, by a factor that is known in closed form. */
record SineMode(int n, int waves) implements Serializable {
  /** The value along one axis. It is zero one cell beyond each end. */
  private double along(long cell) {
    return Math.sin(Math.PI * waves * (double) (cell + 1) / (n + 1.0));
  }

  /** The amplitude after so many steps: the scheme's eigenvalue, to that power. */
  double amplitude(long steps) {
    double sine = Math.sin(Math.PI * waves / (2 * (n + 1.0)));
    return Math.pow(1 - 8 * Diffusion.RATE * sine * sine, (double) steps);
  }

  void fill(Alf alf, Grid plate) {
    SpeKernel paint =
        block -> {
          for (long i = 0; i < block.count(); i++) {
            block.out(0).setAtIndex(JAVA_DOUBLE, i, at(block, i));
          }
        };
    alf.task(paint).out(plate).submit().await();
  }

  /** The greatest distance of the plate from this mode at an amplitude. */
  double error(Alf alf, Grid plate, double amplitude) {
    Reduction.OfDouble worst = Reduction.maxOfDoubles();
    SpeKernel compare =
        block -> {
          for (long i = 0; i < block.count(); i++) {
            worst.add(
                block, Math.abs(block.in(0).getAtIndex(JAVA_DOUBLE, i) - amplitude * at(block, i)));
          }
        };
    return alf.task(compare).in(plate).reduce(worst).submit().result(worst);
  }

  private double at(WorkBlock block, long i) {
    return along(block.firstRow() + i / block.columns())
        * along(block.firstColumn() + i % block.columns());
  }
}
