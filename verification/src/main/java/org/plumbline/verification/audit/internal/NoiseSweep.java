package org.plumbline.verification.audit.internal;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.StandardDeviation;
import org.apache.commons.statistics.distribution.TDistribution;
import org.plumbline.core.Seeds;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Network;
import org.plumbline.core.noise.NoiseDistribution;

/**
 * Monte Carlo means beside their closed forms as σ grows from 0.001 to 1, on a random 2-7-1 network
 * with 12 patterns. The noise is two-point, for which a {@link NoiseDesign} is unbiased at any σ.
 *
 * @param outputChange the mean of |F(w + r) − F(w)|² / 2, against αR
 * @param errorRise the mean of E(w + r) − E(w), against α tr H
 */
public record NoiseSweep(List<Level> outputChange, List<Level> errorRise) {
  private static final int LEVELS = 10;
  private static final int DESIGNS = 12;

  /**
   * One σ.
   *
   * @param halfWidth half the width of the mean's 95% interval
   */
  public record Level(double sigma, double closedForm, double mean, double halfWidth) {}

  /** Copies the lists. */
  public NoiseSweep {
    outputChange = List.copyOf(outputChange);
    errorRise = List.copyOf(errorRise);
  }

  /** Measures it, with core's closed forms on the given kernel. */
  public static NoiseSweep of(KernelKind kernel, long seed) {
    Case at = Cases.of(4 * seed, Network.of(2, 7, 1), 12, Cases.Regime.PLAIN);
    Implementation core = new CoreImplementation(kernel);
    double regularizer = core.compute(Quantity.VALUE, at, Terms.only(Noise.R))[0];
    double trace = Arrays.stream(core.compute(Quantity.HESSIAN_DIAGONAL, at, Terms.ERROR)).sum();
    return new NoiseSweep(
        levels(DenseNetwork.withoutResiduals(at), regularizer, seed), levels(at, trace, seed));
  }

  private static List<Level> levels(Case at, double perAlpha, long seed) {
    double[] ones = new double[at.weights().length];
    Arrays.fill(ones, 1);
    UnaryOperator<double[]> error = MonteCarloChecks.error(at);
    NoiseDesign design = new NoiseDesign(error, at.weights(), ones, NoiseDistribution.TWO_POINT);
    double t = TDistribution.of(DESIGNS - 1).inverseSurvivalProbability(0.025);
    return IntStream.range(0, LEVELS)
        .mapToObj(
            level -> {
              double sigma = StrictMath.pow(10, -3 + 3.0 * level / (LEVELS - 1));
              // Every level takes the same draws, so that the curve's shape is not sampling noise.
              UniformRandomProvider random = Seeds.stream(seed);
              double[] means = new double[DESIGNS];
              Arrays.setAll(means, k -> design.mean(sigma, random)[0] * sigma * sigma);
              return new Level(
                  sigma,
                  sigma * sigma / 2 * perAlpha,
                  Mean.of(means).getAsDouble(),
                  t * StandardDeviation.of(means).getAsDouble() / Math.sqrt(DESIGNS));
            })
        .toList();
  }
}
