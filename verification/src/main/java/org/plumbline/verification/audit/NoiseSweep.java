package org.plumbline.verification.audit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.statistics.descriptive.Mean;
import org.apache.commons.statistics.descriptive.StandardDeviation;
import org.apache.commons.statistics.distribution.TDistribution;
import org.plumbline.core.Seeds;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.verification.audit.checks.CaseSpace;
import org.plumbline.verification.audit.checks.CoreFormulas;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.DenseReference;
import org.plumbline.verification.audit.oracle.NetworkQuantity;
import org.plumbline.verification.audit.oracle.NoiseDesign;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;
import org.plumbline.verification.audit.oracle.ObjectiveTerms.NoiseKind;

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

  /** One σ, with half the width of the mean's 95% interval. */
  public record SweepLevel(double sigma, double closedForm, double mean, double halfWidth) {}

  /** Measures it, with core's closed forms on the given kernel. */
  public static NoiseSweep of(KernelKind kernel, long seed) {
    // An even seed gives tanh units.
    AuditCase at = CaseSpace.near(0, 2, 7, 1, 12).ofThePapers().linear().plain(0).apply(2 * seed);
    CoreFormulas core = new CoreFormulas(kernel);
    double regularizer = core.compute(NetworkQuantity.VALUE, at.with(ObjectiveTerms.R))[0];
    double[] diagonal = core.compute(NetworkQuantity.HESSIAN_DIAGONAL, at.with(ObjectiveTerms.E));
    return new NoiseSweep(
        levels(at, false, regularizer), levels(at, true, Arrays.stream(diagonal).sum()));
  }

  private static List<SweepLevel> levels(AuditCase at, boolean whole, double perAlpha) {
    DenseReference noisy =
        new DenseReference(at.with(ObjectiveTerms.E.with(NoiseKind.ADDITIVE, 1)));
    UnaryOperator<double[]> rise = r -> new double[] {noisy.errorRise(r, whole).at(at.weights())};
    NoiseDesign design = new NoiseDesign(rise, at.weights().length, NoiseDistribution.TWO_POINT);
    double t = TDistribution.of(DESIGNS - 1).inverseSurvivalProbability(0.025);
    List<SweepLevel> levels = new ArrayList<>();
    for (int level = 0; level < LEVELS; level++) {
      double sigma = StrictMath.pow(10, -3 + 3.0 * level / (LEVELS - 1));
      // Every level takes the same draws, so that the curve's shape is not sampling noise.
      UniformRandomProvider random = Seeds.stream(at.seed());
      double[] means = new double[DESIGNS];
      Arrays.setAll(means, k -> design.mean(sigma, random)[0] * sigma * sigma);
      double mean = Mean.of(means).getAsDouble();
      double halfWidth = t * StandardDeviation.of(means).getAsDouble() / Math.sqrt(DESIGNS);
      levels.add(new SweepLevel(sigma, sigma * sigma / 2 * perAlpha, mean, halfWidth));
    }
    return List.copyOf(levels);
  }
}
