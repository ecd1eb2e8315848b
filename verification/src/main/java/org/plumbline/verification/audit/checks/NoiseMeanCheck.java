package org.plumbline.verification.audit.checks;

import static org.plumbline.verification.audit.oracle.NetworkQuantity.UNIT_SIGNALS;
import static org.plumbline.verification.audit.oracle.NetworkQuantity.VALUE;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Seeds;
import org.plumbline.core.noise.NoiseDistribution;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.Definition;
import org.plumbline.verification.audit.oracle.DenseReference;
import org.plumbline.verification.audit.oracle.Implementation;
import org.plumbline.verification.audit.oracle.NetworkQuantity;
import org.plumbline.verification.audit.oracle.NoiseDesign;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;
import org.plumbline.verification.montecarlo.MeanEntry;
import org.plumbline.verification.montecarlo.MonteCarloCheck;
import org.plumbline.verification.montecarlo.MonteCarloReport;

/**
 * The noise terms against what they stand for: means over networks whose weights really are noisy.
 * The {@link DenseReference} evaluates those networks, and the subject gives only the closed form.
 *
 * <p>The noise drawn is {@link #SCALE} times the noise that the subject is told of, and the mean is
 * divided by SCALE², which is exact up to the σ⁴ remainder. The tolerance is the sum of the {@link
 * MonteCarloCheck}'s standard errors, three times that remainder, and rounding.
 */
record NoiseMeanCheck(Implementation subject) {
  /** The remainder grows as its square and rounding as its inverse square: both stay under 1e-6. */
  private static final double SCALE = 1e-4;

  /** The remainder is measured at so many times the scale, where it stands clear of rounding. */
  private static final double PILOT = 10;

  /** The rounding of f(w), which is common to all draws and so does not average out. */
  private static final double ROUNDING = 16 * Math.ulp(1.0);

  /**
   * Returns the claim that a quantity is a mean. The Hessian's trace is that of the rise in E, and
   * a noise term that of the outputs' change; their gradients, and S_j, are those of the gradients.
   */
  Function<AuditCase, Discrepancy> of(NetworkQuantity asked) {
    return at -> measure(asked, asked == UNIT_SIGNALS ? at.range(0, 1) : at);
  }

  private Discrepancy measure(NetworkQuantity asked, AuditCase at) {
    boolean term = asked == VALUE || asked == NetworkQuantity.GRADIENT;
    boolean scalar = asked == VALUE || asked == NetworkQuantity.HESSIAN_DIAGONAL;
    double[] given =
        subject.compute(asked, at.with(term ? at.terms().noiseAlone() : ObjectiveTerms.E));
    double[] claimed = scalar ? new double[] {Arrays.stream(given).sum()} : given;
    double[] w = at.weights();
    DenseReference noisy = new DenseReference(term ? at : at.with(ObjectiveTerms.R));
    UnaryOperator<double[]> sample =
        r -> {
          Definition rise = noisy.errorRise(r, !term && asked != UNIT_SIGNALS);
          double[] all = scalar ? new double[] {rise.at(w)} : rise.gradient(w);
          return asked == UNIT_SIGNALS ? at.network().firstBiases(all) : all;
        };
    NoiseDesign design = new NoiseDesign(sample, w.length, distribution(at));
    double[] near = design.mean(SCALE, Seeds.stream(at.seed(), 0));
    double[] far = design.mean(PILOT * SCALE, Seeds.stream(at.seed(), 0));
    Arrays.setAll(far, k -> (far[k] - near[k]) / (PILOT * PILOT - 1));
    Definition error = new DenseReference(at).error();
    double size = at.patterns().size() + error.at(w) + largest(error.gradient(w));
    MonteCarloCheck check =
        MonteCarloCheck.defaults()
            .withSeed(at.seed())
            .withDraws(MonteCarloCheck.LEAST_DRAWS)
            .withAllowance(3 * largest(far) + ROUNDING * size / (SCALE * SCALE));
    return judge(check.means(claimed, random -> design.mean(SCALE, random)), 1e-3, at);
  }

  private static NoiseDistribution distribution(AuditCase at) {
    return CaseSpace.pick(List.of(NoiseDistribution.values()), at.seed());
  }

  /** No design and no pairs: it shows only a fault of 50%, but assumes nothing of what cancels. */
  Discrepancy independentDraws(AuditCase at) {
    DenseReference noisy = new DenseReference(at);
    double[] r = new double[at.weights().length];
    // A thousand times the usual remainder at this scale, and far below the standard error.
    MonteCarloCheck check = MonteCarloCheck.defaults().withRelativeAllowance(1e-4).withDraws(5_000);
    ToDoubleFunction<UniformRandomProvider> draw =
        random -> {
          DoubleSupplier unit = distribution(at).sampler(random);
          Arrays.setAll(r, k -> SCALE * unit.getAsDouble());
          return noisy.errorRise(r, false).at(at.weights()) / (SCALE * SCALE);
        };
    double claimed = subject.compute(VALUE, at.with(at.terms().noiseAlone()))[0];
    return judge(check.withSeed(at.seed()).mean(claimed, draw), 0.5, at);
  }

  private static double largest(double[] values) {
    return Arrays.stream(values).map(Math::abs).max().orElseThrow();
  }

  /**
   * Returns the entry that is furthest from its mean, in tolerances. As in the other checks, the
   * scale is the whole vector's: the trial decides if a fault of the given share of its largest
   * entry would show in any entry, even with the mean a tolerance off in the fault's favour.
   */
  private static Discrepancy judge(MonteCarloReport report, double share, AuditCase at) {
    List<MeanEntry> entries = report.entries();
    MeanEntry worst = Collections.max(entries, Comparator.comparingDouble(MeanEntry::excess));
    double fault = share * largest(entries.stream().mapToDouble(MeanEntry::claimed).toArray());
    String where = at.name() + ", " + Check.label(distribution(at)) + " noise";
    return worst.excess() > 1 || entries.stream().allMatch(entry -> 2 * entry.tolerance() < fault)
        ? new Discrepancy(worst.error(), worst.tolerance(), where)
            .showing(entries.indexOf(worst), worst.claimed(), worst.mean())
        : Discrepancy.undecided(where);
  }
}
