package org.plumbline.verification.papers;

import java.util.Arrays;
import org.plumbline.core.internal.Require;
import org.plumbline.core.noise.NoiseDistribution;

/**
 * A random vector R whose distribution stays the same when any one component changes sign. Its even
 * moments describe it, since all others vanish (Ruiz de Angulo and Torras, "Averaging over
 * networks", section 2.1).
 */
@FunctionalInterface
public interface Perturbation {
  /** Returns the mean of r₁^(2h₁) … rₙ^(2hₙ), given h. */
  double evenMoment(int[] halfPowers);

  /** Returns independent components of standard deviation σ. */
  static Perturbation independent(NoiseDistribution distribution, double sigma) {
    double variance = Require.nonNegative("sigma", sigma) * sigma;
    return halfPowers -> {
      double moment = 1;
      for (int half : halfPowers) {
        for (int h = 1; h <= half; h++) {
          double growth =
              switch (distribution) {
                case GAUSSIAN -> 2.0 * h - 1;
                case UNIFORM -> 3 * (2.0 * h - 1) / (2.0 * h + 1);
                case TWO_POINT -> 1;
              };
          moment *= variance * growth;
        }
      }
      return moment;
    };
  }

  /**
   * Returns one of these points, each equally often, with a random sign on each component. The
   * points z eₖ give the cross of error(z).
   */
  static Perturbation discrete(double[][] points) {
    Require.atLeast("the number of points", points.length, 1);
    double[][] copy =
        Arrays.stream(points)
            .map(point -> Require.finite("a point", point, points[0].length).clone())
            .toArray(double[][]::new);
    return halfPowers -> {
      Require.length("a point", copy[0], halfPowers.length);
      double sum = 0;
      for (double[] point : copy) {
        double product = 1;
        for (int k = 0; k < point.length; k++) {
          product *= StrictMath.pow(point[k], 2.0 * halfPowers[k]);
        }
        sum += product;
      }
      return sum / copy.length;
    };
  }
}
