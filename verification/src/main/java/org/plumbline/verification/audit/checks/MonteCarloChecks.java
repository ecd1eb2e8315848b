package org.plumbline.verification.audit.checks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.plumbline.core.Seeds;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.Definition;
import org.plumbline.verification.audit.oracle.DenseReference;
import org.plumbline.verification.audit.oracle.Implementation;
import org.plumbline.verification.audit.oracle.NetworkQuantity;
import org.plumbline.verification.audit.oracle.NoiseDesign;
import org.plumbline.verification.audit.oracle.NoiseKind;
import org.plumbline.verification.audit.oracle.NoiseLevels;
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
final class MonteCarloChecks {
  /** The remainder grows as its square and rounding as its inverse square: both stay under 1e-6. */
  private static final double SCALE = 1e-4;

  /** The least fault that must show, as a share of the claim: with a design, and without. */
  private static final double FINE = 1e-3;

  private static final double COARSE = 0.5;

  /** The remainder is measured at so many times the scale, where it stands clear of rounding. */
  private static final double PILOT = 10;

  private static final double REMAINDERS = 3;

  /** The rounding of f(w), which is common to all draws and so does not average out. */
  private static final double ROUNDING = 16 * Math.ulp(1.0);

  private static final int PLAIN_DRAWS = 5_000;

  /** A thousand times the usual remainder at this scale, and far below the standard error. */
  private static final double PLAIN_REMAINDER = 1e-4;

  /** No draw may turn a ReLU on or off, which no expansion in σ foresees. */
  private static final CaseSpace TINY = CaseSpace.upTo(2, 2, 2, 2, 1, 2).plain(0.1);

  private static final CaseSpace PAPERS = TINY.ofThePapers();

  private final Implementation subject;
  private final List<Check<AuditCase>> checks = new ArrayList<>();

  private MonteCarloChecks(Implementation subject) {
    this.subject = subject;
  }

  static List<Check<AuditCase>> on(Implementation subject) {
    MonteCarloChecks of = new MonteCarloChecks(subject);
    CaseSpace additive = TINY.with(NoiseKind.ADDITIVE);
    CaseSpace noisy = TINY.with(Checks.noisyKinds().toArray(NoiseKind[]::new));
    of.add("trace", "α tr H", "ΔE", PAPERS, of::trace);
    of.add("trace-gradient", "α ∇ tr H", "Δ∇E", PAPERS, of::traceGradient);
    for (NoiseKind kind : Checks.noisyKinds()) {
      String name = kind == NoiseKind.ADDITIVE ? "r" : Checks.label(kind);
      of.add(name, Checks.term(kind), "|ΔF|²/2", TINY.with(kind), of::term);
    }
    of.add("r-gradient", "each noise term's ∇", "ΔJᵀΔF", noisy.linear(), of::termGradient);
    of.add("unit-signals", "α S_j (A eq. 33)", "ΔJᵀΔF", PAPERS.linear(), of::unitSignals);
    of.add("independent-draws", "αR", "|ΔF|²/2", additive.ofThePapers(), of::independentDraws);
    return of.checks;
  }

  private void add(
      String name,
      String formula,
      String mean,
      CaseSpace cases,
      Function<AuditCase, Discrepancy> claim) {
    checks.add(
        new Check<>(
            "monte-carlo/" + name,
            formula,
            "mean " + mean,
            Math.max(8, cases.kinds()),
            cases,
            claim));
  }

  /** Returns the case under the noise whose α is 1. */
  private static AuditCase unitAlpha(AuditCase at) {
    NoiseLevels r = NoiseLevels.R;
    return at.with(
        ObjectiveTerms.only(
            new NoiseLevels(r.kind(), r.sigmas(), at.terms().noise().distribution())));
  }

  private double[] ofError(NetworkQuantity quantity, AuditCase at) {
    return subject.compute(quantity, at.with(ObjectiveTerms.ERROR));
  }

  private double[] ofNoise(NetworkQuantity quantity, AuditCase at) {
    return subject.compute(quantity, at.with(ObjectiveTerms.only(at.terms().noise())));
  }

  private Discrepancy trace(AuditCase at) {
    DenseReference noisy = DenseReference.of(unitAlpha(at));
    double[] trace = {Arrays.stream(ofError(NetworkQuantity.HESSIAN_DIAGONAL, at)).sum()};
    return measure(trace, r -> new double[] {noisy.errorRise(r).at(at.weights())}, at);
  }

  private Discrepancy traceGradient(AuditCase at) {
    DenseReference noisy = DenseReference.of(unitAlpha(at));
    double[] claimed = ofError(NetworkQuantity.HESSIAN_TRACE_GRADIENT, at);
    return measure(claimed, r -> noisy.errorRise(r).gradient(at.weights()), at);
  }

  private Discrepancy term(AuditCase at) {
    DenseReference noisy = DenseReference.of(at);
    double[] claimed = ofNoise(NetworkQuantity.VALUE, at);
    return measure(claimed, r -> new double[] {noisy.outputChange(r).at(at.weights())}, at);
  }

  private Discrepancy termGradient(AuditCase at) {
    DenseReference noisy = DenseReference.of(at);
    double[] claimed = ofNoise(NetworkQuantity.GRADIENT, at);
    return measure(claimed, r -> noisy.outputChange(r).gradient(at.weights()), at);
  }

  private Discrepancy unitSignals(AuditCase given) {
    AuditCase at = unitAlpha(given.withPatterns(0, 1));
    DenseReference noisy = DenseReference.of(at);
    UnaryOperator<double[]> inBiases =
        r ->
            IntStream.range(0, at.network().units(0))
                .mapToDouble(
                    j -> noisy.outputChange(r).partial(at.network().row(0, j)).at(at.weights()))
                .toArray();
    return measure(ofError(NetworkQuantity.UNIT_SIGNALS, at), inBiases, at);
  }

  /** No design and no pairs: coarse, but it assumes nothing about which terms cancel. */
  private Discrepancy independentDraws(AuditCase at) {
    DenseReference noisy = DenseReference.of(at);
    double[] r = new double[at.weights().length];
    return discrepancy(
        MonteCarloCheck.defaults()
            .withSeed(Arrays.hashCode(at.weights()))
            .withDraws(PLAIN_DRAWS)
            .withRelativeAllowance(PLAIN_REMAINDER)
            .mean(
                ofNoise(NetworkQuantity.VALUE, at)[0],
                random -> {
                  DoubleSupplier unit = at.terms().noise().distribution().sampler(random);
                  Arrays.setAll(r, k -> SCALE * unit.getAsDouble());
                  return noisy.outputChange(r).at(at.weights()) / (SCALE * SCALE);
                }),
        COARSE,
        at);
  }

  private static Discrepancy measure(double[] claimed, UnaryOperator<double[]> f, AuditCase at) {
    long seed = Arrays.hashCode(at.weights());
    NoiseDesign design = new NoiseDesign(f, at.weights().length, at.terms().noise().distribution());
    double[] near = design.mean(SCALE, Seeds.stream(seed, 0));
    double[] far = design.mean(PILOT * SCALE, Seeds.stream(seed, 0));
    double remainder = 0;
    for (int k = 0; k < near.length; k++) {
      remainder = Math.max(remainder, Math.abs(far[k] - near[k]) / (PILOT * PILOT - 1));
    }
    Definition error = DenseReference.of(at).error();
    double size = at.x().length + error.at(at.weights());
    size += Arrays.stream(error.gradient(at.weights())).map(Math::abs).max().orElseThrow();
    return discrepancy(
        MonteCarloCheck.defaults()
            .withSeed(seed)
            .withDraws(MonteCarloCheck.LEAST_DRAWS)
            .withAllowance(REMAINDERS * remainder + ROUNDING * size / (SCALE * SCALE))
            .means(claimed, random -> design.mean(SCALE, random)),
        FINE,
        at);
  }

  /**
   * Returns the entry that is furthest from its mean, in tolerances. As in the other checks, the
   * scale is the whole vector's: the trial decides if a fault of that share of its largest entry
   * would show in any entry, even with the mean a tolerance off in the fault's favour.
   */
  private static Discrepancy discrepancy(MonteCarloReport report, double share, AuditCase at) {
    List<MeanEntry> entries = report.entries();
    MeanEntry worst = Collections.max(entries, Comparator.comparingDouble(MeanEntry::excess));
    double largest = entries.stream().mapToDouble(e -> Math.abs(e.claimed())).max().orElseThrow();
    return worst.excess() > 1 || entries.stream().allMatch(e -> 2 * e.tolerance() < share * largest)
        ? new Discrepancy(worst.error(), worst.tolerance(), at.name())
        : Discrepancy.undecided(at.name());
  }
}
