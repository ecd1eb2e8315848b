package org.plumbline.verification.papers;

import java.util.Arrays;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputDerivatives;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.noise.NoiseDistribution;

/**
 * Estimates of the mean of g = (F - D)² / 2 under independent noise, from derivatives of F at one
 * point. The components are e = F - D, Σ Fₖ², S = Σ Fₖₖ and S₂ = Σ Fₖₖ².
 *
 * <p>Source: Ruiz de Angulo and Torras, "Averaging over networks", eq. 26 and 27.
 */
public record SquaredMisfit(
    double residual, double squaredSlopes, double bends, double squaredBends) {
  /** Returns the misfit with e = F - D, the slopes Fₖ and the second derivatives Fₖₖ. */
  public static SquaredMisfit of(double residual, double[] slopes, double[] secondDerivatives) {
    Require.finite("residual", new double[] {residual});
    Require.finite("secondDerivatives", secondDerivatives, Require.finite("slopes", slopes).length);
    return new SquaredMisfit(
        residual,
        Arrays.stream(slopes).map(slope -> slope * slope).sum(),
        Arrays.stream(secondDerivatives).sum(),
        Arrays.stream(secondDerivatives).map(bend -> bend * bend).sum());
  }

  public static SquaredMisfit of(Polynomial f, double[] point, double desired) {
    double[] slopes = new double[point.length];
    double[] second = new double[point.length];
    for (int k = 0; k < point.length; k++) {
      int[] orders = new int[point.length];
      orders[k] = 1;
      slopes[k] = f.derivative(point, orders);
      orders[k] = 2;
      second[k] = f.derivative(point, orders);
    }
    return of(f.value(point) - desired, slopes, second);
  }

  /** Returns the misfit of one linear output on one input, as a function of the weights. */
  public static SquaredMisfit of(
      Network network, double[] weights, double[] input, int output, double desired) {
    boolean linear = network.output() == OutputKind.LINEAR && output >= 0;
    Require.that(
        linear && output < network.outputs(), "%s has no linear output %s", network, output);
    OutputDerivatives f = network.derivatives(weights, input);
    return of(f.values()[output] - desired, f.first()[output], f.second()[output]);
  }

  /** Returns (σ² / 2) Σ Fₖ², the part of eq. 26 that the deterministic algorithm keeps. */
  public double unsupervised(double sigma) {
    return variance(sigma) / 2 * squaredSlopes;
  }

  /** Returns (σ² / 2) e S, the part of eq. 26 that the deterministic algorithm drops. */
  public double errorDependent(double sigma) {
    return variance(sigma) / 2 * residual * bends;
  }

  /** Returns g plus eq. 26. It can be negative. */
  public double estimate(double sigma) {
    return residual * residual / 2 + unsupervised(sigma) + errorDependent(sigma);
  }

  /**
   * Returns {@link #estimate} + (σ⁴ S² + (μ₄ - σ⁴) S₂) / 8, the corrected eq. 27. It is never
   * negative, and exact for a quadratic F without cross terms, but its error is still of order σ⁴.
   */
  public double positiveEstimate(double sigma, NoiseDistribution distribution) {
    double fourth = variance(sigma) * variance(sigma);
    double excess = fourthMoment(sigma, distribution) - fourth;
    return estimate(sigma) + (fourth * bends * bends + excess * squaredBends) / 8;
  }

  /**
   * Returns {@link #estimate} + μ₄ S² / 8, eq. 27 as printed. It is never negative, but takes μ₄
   * for the mean of rᵢ² rⱼ², which is σ⁴ when i ≠ j.
   */
  public double printedPositiveEstimate(double sigma, NoiseDistribution distribution) {
    return estimate(sigma) + fourthMoment(sigma, distribution) * bends * bends / 8;
  }

  private static double fourthMoment(double sigma, NoiseDistribution distribution) {
    return Perturbation.independent(distribution, sigma).evenMoment(new int[] {2});
  }

  private static double variance(double sigma) {
    return Require.nonNegative("sigma", sigma) * sigma;
  }
}
