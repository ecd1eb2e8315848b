package org.plumbline.verification.papers.experiments;

import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;

/**
 * The true gradient of the expected error under additive Gaussian noise, for one linear output.
 *
 * <p>Each hidden unit's net input is then normal with variance σ² P, independently of the others,
 * so the expectation needs only the means of y and y², which are integrals in one variable:
 *
 * <pre>2 ⟨E⟩ = (V₀ + Σ Vⱼ ⟨yⱼ⟩ - t)² + σ² + Σ [(Vⱼ² + σ²) ⟨yⱼ²⟩ - Vⱼ² ⟨yⱼ⟩²]</pre>
 */
final class GaussianMean {
  /** The trapezoid rule's error falls as exp(-π² / (step σ √P)), which is 4e-12 at σ √P = 1.5. */
  private static final double STEP = 0.25;

  private static final int STEPS = 32;

  /** The means of y and y², and of their derivatives in the net input. */
  private record UnitMeans(double y, double squared, double slope, double squaredSlope) {}

  private GaussianMean() {}

  static double[] gradient(Network network, Patterns patterns, double[] weights, double sigma) {
    double[] gradient = new double[weights.length];
    int output = network.outputRow(0);
    for (int p = 0; p < patterns.count(); p++) {
      double residual = weights[output] - patterns.target(p, 0);
      UnitMeans[] units = new UnitMeans[network.hidden()];
      for (int j = 0; j < units.length; j++) {
        double u = weights[network.hiddenRow(j)];
        for (int i = 0; i < network.inputs(); i++) {
          u += weights[network.hiddenRow(j) + 1 + i] * patterns.input(p, i);
        }
        units[j] = integrate(network, u, sigma * Math.sqrt(patterns.squaredNorm(p)));
        residual += weights[output + 1 + j] * units[j].y;
      }
      gradient[output] += residual;
      for (int j = 0; j < units.length; j++) {
        UnitMeans unit = units[j];
        double v = weights[output + 1 + j];
        gradient[output + 1 + j] += residual * unit.y + v * (unit.squared - unit.y * unit.y);
        double signal =
            (residual - v * unit.y) * v * unit.slope
                + (v * v + sigma * sigma) * unit.squaredSlope / 2;
        for (int i = 0; i <= network.inputs(); i++) {
          gradient[network.hiddenRow(j) + i] += signal * (i == 0 ? 1 : patterns.input(p, i - 1));
        }
      }
    }
    return gradient;
  }

  private static UnitMeans integrate(Network network, double mean, double deviation) {
    double[] sums = new double[4];
    for (int k = -STEPS; k <= STEPS; k++) {
      double weight = STEP * StrictMath.exp(-k * STEP * k * STEP / 2) / Math.sqrt(2 * Math.PI);
      double y = network.activation().value(mean + deviation * k * STEP);
      double slope = network.activation().slope(y);
      sums[0] += weight * y;
      sums[1] += weight * y * y;
      sums[2] += weight * slope;
      sums[3] += weight * 2 * y * slope;
    }
    return new UnitMeans(sums[0], sums[1], sums[2], sums[3]);
  }
}
