package org.plumbline.verification.papers.experiments;

import org.plumbline.core.network.Activation;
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

  // One unit's means of y, y², y' and y y'.
  private double y;
  private double squared;
  private double slope;
  private double ySlope;

  private GaussianMean(Activation activation, double mean, double deviation) {
    for (int k = -STEPS; k <= STEPS; k++) {
      double weight = STEP * StrictMath.exp(-k * STEP * k * STEP / 2) / Math.sqrt(2 * Math.PI);
      double value = activation.value(mean + deviation * k * STEP);
      y += weight * value;
      squared += weight * value * value;
      slope += weight * activation.slope(value);
      ySlope += weight * value * activation.slope(value);
    }
  }

  static double[] gradient(Replicate on, double[] weights, double sigma) {
    Network network = on.network();
    Patterns patterns = on.problem().training();
    double[] gradient = new double[weights.length];
    int output = network.outputRow(0);
    GaussianMean[] units = new GaussianMean[network.hidden()];
    for (int p = 0; p < patterns.count(); p++) {
      double deviation = sigma * Math.sqrt(patterns.squaredNorm(p));
      double residual = weights[output] - patterns.target(p, 0);
      for (int j = 0; j < units.length; j++) {
        units[j] = new GaussianMean(network.activation(), on.netInput(weights, j, p), deviation);
        residual += weights[output + 1 + j] * units[j].y;
      }
      gradient[output] += residual;
      for (int j = 0; j < units.length; j++) {
        GaussianMean unit = units[j];
        double v = weights[output + 1 + j];
        gradient[output + 1 + j] += residual * unit.y + v * (unit.squared - unit.y * unit.y);
        double signal =
            (residual - v * unit.y) * v * unit.slope + (v * v + sigma * sigma) * unit.ySlope;
        for (int i = 0; i <= network.inputs(); i++) {
          gradient[network.hiddenRow(j) + i] += signal * (i == 0 ? 1 : patterns.input(p, i - 1));
        }
      }
    }
    return gradient;
  }
}
