package org.plumbline.verification.audit;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.StandardDeviation;
import org.apache.commons.statistics.distribution.TDistribution;
import org.plumbline.core.Seeds;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.verification.audit.checks.CaseSpace;
import org.plumbline.verification.audit.checks.CoreFormulas;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.Definition;
import org.plumbline.verification.audit.oracle.DenseReference;
import org.plumbline.verification.audit.oracle.Implementation;
import org.plumbline.verification.audit.oracle.NetworkQuantity;
import org.plumbline.verification.audit.oracle.NoiseDesign;
import org.plumbline.verification.audit.oracle.NoiseKind;
import org.plumbline.verification.audit.oracle.NoiseLevels;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;

/**
 * Monte Carlo means beside their closed forms as σ grows from 0.001 to 1, on a random 2-7-1 network
 * with 12 patterns. The noise is two-point, for which a {@link NoiseDesign} is unbiased at any σ.
 *
 * @param outputChange the mean of |F(w + r) − F(w)|² / 2, against αR
 * @param errorRise the mean of E(w + r) − E(w), against α tr H
 */
public record NoiseSweep(List<SweepLevel> outputChange, List<SweepLevel> errorRise) {
  private static final int LEVELS = 10;
  private static final int DESIGNS = 12;

  /**
   * One σ.
   *
   * @param halfWidth half the width of the mean's 95% interval
   */
  public record SweepLevel(double sigma, double closedForm, double mean, double halfWidth) {}

  /** Copies the lists. */
  public NoiseSweep {
    outputChange = List.copyOf(outputChange);
    errorRise = List.copyOf(errorRise);
  }

  /** Measures it, with core's closed forms on the given kernel. */
  public static NoiseSweep of(KernelKind kernel, long seed) {
    CaseSpace.Sizes sizes =
        new CaseSpace.Sizes(List.of(2), List.of(1), List.of(7), List.of(1), List.of(12));
    AuditCase at =
        new CaseSpace(
                sizes,
                List.of(Activation.TANH),
                List.of(OutputKind.LINEAR),
                List.of(CaseSpace.Regime.PLAIN),
                List.of(NoiseKind.NO_NOISE),
                0)
            .apply(seed)
            .with(ObjectiveTerms.ERROR);
    Implementation core = new CoreFormulas(kernel);
    double regularizer =
        core.compute(NetworkQuantity.VALUE, at.with(ObjectiveTerms.only(NoiseLevels.R)))[0];
    double trace = Arrays.stream(core.compute(NetworkQuantity.HESSIAN_DIAGONAL, at)).sum();
    DenseReference noisy =
        DenseReference.of(at.with(ObjectiveTerms.only(NoiseLevels.of(NoiseKind.ADDITIVE, 1))));
    return new NoiseSweep(
        levels(noisy::outputChange, at.weights(), regularizer, seed),
        levels(noisy::errorRise, at.weights(), trace, seed));
  }

  private static List<SweepLevel> levels(
      Function<double[], Definition> change, double[] weights, double perAlpha, long seed) {
    NoiseDesign design =
        new NoiseDesign(
            r -> new double[] {change.apply(r).at(weights)},
            weights.length,
            NoiseDistribution.TWO_POINT);
    double t = TDistribution.of(DESIGNS - 1).inverseSurvivalProbability(0.025);
    return IntStream.range(0, LEVELS)
        .mapToObj(
            level -> {
              double sigma = StrictMath.pow(10, -3 + 3.0 * level / (LEVELS - 1));
              // Every level takes the same draws, so that the curve's shape is not sampling noise.
              UniformRandomProvider random = Seeds.stream(seed);
              double[] means = new double[DESIGNS];
              Arrays.setAll(means, k -> design.mean(sigma, random)[0] * sigma * sigma);
              return new SweepLevel(
                  sigma,
                  sigma * sigma / 2 * perAlpha,
                  Mean.of(means).getAsDouble(),
                  t * StandardDeviation.of(means).getAsDouble() / Math.sqrt(DESIGNS));
            })
        .toList();
  }
}
