package org.plumbline.verification.audit.internal;

import static org.plumbline.verification.audit.internal.Quantity.CURVATURE;
import static org.plumbline.verification.audit.internal.Quantity.GRADIENT;
import static org.plumbline.verification.audit.internal.Quantity.VALUE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.plumbline.core.objective.Penalty;
import org.plumbline.verification.derivative.DerivativeCheck;
import org.plumbline.verification.derivative.DerivativeReport;

/**
 * Each derivative against extrapolated differences of the quantity one order below it. The
 * tolerance is the {@link DerivativeCheck}'s own error estimate.
 */
final class DifferenceChecks {
  /** Both activations with both output kinds. */
  private static final int TRIALS = 4;

  private static final DerivativeCheck CHECK = DerivativeCheck.defaults();

  private final Implementation subject;
  private final List<Check> checks = new ArrayList<>();

  /** One case of the subject, as functions of the weights. */
  private record Probe(Case at, Implementation.Model model) {
    UnaryOperator<double[]> vector(Quantity quantity) {
      return w -> model.compute(quantity, w, at.direction());
    }

    double scalar(Quantity quantity, double[] w) {
      return model.compute(quantity, w, at.direction())[0];
    }

    Measurement measured(DerivativeReport report) {
      return Measurement.of(report, at.name());
    }
  }

  private DifferenceChecks(Implementation subject) {
    this.subject = subject;
  }

  static List<Check> on(Implementation subject) {
    DifferenceChecks of = new DifferenceChecks(subject);
    of.addPair("error", "E", (seed, at) -> Terms.ERROR);
    of.addPair("regularizer", "R", (seed, at) -> Terms.only(Noise.R));
    for (Noise.Kind kind : Noise.Kind.NOISY) {
      of.addPair(kind.label, "(E + μΩ + " + kind.term + ")", (s, at) -> Cases.terms(s, kind, at));
    }
    of.addPair("squared", "Ω", (seed, at) -> Terms.only(Penalty.SQUARED));
    of.addPair("normalized", "Ω", (seed, at) -> Terms.only(Penalty.NORMALIZED));
    // Its curvature is 0, in which differences can resolve nothing; the dense check has that.
    of.addGradient("absolute", "Ω", (seed, at) -> Terms.only(Penalty.ABSOLUTE));
    of.add("slope", "d·∇E", "E", of::slope);
    of.add("gauss-newton", "dᵀGN d", "∇E at zero residuals", of::gaussNewton);
    of.add("hessian-vector", "∇²(E + μΩ) d", "the gradient", of::hessianVector);
    of.add("hessian-diagonal", "H_kk", "∂E/∂w_k", of::hessianDiagonal);
    of.add("hessian-trace-gradient", "∇ tr H", "tr H", of::traceGradient);
    of.add("unit-signals", "S_j (A eq. 33)", "R in unit j's bias", of::unitSignals);
    return of.checks;
  }

  private void addGradient(String name, String term, BiFunction<Long, Case, Terms> terms) {
    add(
        name + "-gradient",
        "∇" + term,
        "the value",
        seed -> {
          Probe p = probe(seed, terms);
          return p.measured(
              CHECK.gradient(w -> p.scalar(VALUE, w), p.vector(GRADIENT), p.at.weights()));
        });
  }

  private void addPair(String name, String term, BiFunction<Long, Case, Terms> terms) {
    addGradient(name, term, terms);
    add(
        name + "-curvature",
        "dᵀ∇²" + term + " d",
        "the gradient",
        seed -> {
          Probe p = probe(seed, terms);
          return p.measured(
              CHECK.curvature(
                  p.vector(GRADIENT),
                  (w, d) -> p.scalar(CURVATURE, w),
                  p.at.weights(),
                  p.at.direction()));
        });
  }

  private void add(String name, String formula, String of, LongFunction<Measurement> trial) {
    checks.add(new Check("differences/" + name, formula, "differences of " + of, TRIALS, trial));
  }

  private Probe probe(long seed, BiFunction<Long, Case, Terms> terms) {
    Case at = Cases.tiny(seed);
    return probe(at, terms.apply(seed, at));
  }

  private Probe probe(Case at, Terms terms) {
    return new Probe(at, subject.prepare(at, terms));
  }

  private Measurement slope(long seed) {
    Probe p = probe(Cases.tiny(seed), Terms.ERROR);
    UnaryOperator<double[]> line =
        t -> {
          double[] w = new double[p.at.weights().length];
          Arrays.setAll(w, k -> p.at.weights()[k] + t[0] * p.at.direction()[k]);
          return w;
        };
    return p.measured(
        CHECK.gradient(
            t -> p.scalar(VALUE, line.apply(t)),
            t -> p.vector(Quantity.SLOPE).apply(line.apply(t)),
            0));
  }

  /** Where the outputs equal the targets, the Hessian is the Gauss-Newton matrix. */
  private Measurement gaussNewton(long seed) {
    Case at = Cases.tiny(seed);
    Probe claimed = probe(at, Terms.ERROR);
    Probe fitted = probe(DenseNetwork.withoutResiduals(at), Terms.ERROR);
    return claimed.measured(
        CHECK.curvature(
            fitted.vector(GRADIENT),
            (w, d) -> claimed.scalar(Quantity.GAUSS_NEWTON_CURVATURE, w),
            at.weights(),
            at.direction()));
  }

  private Measurement hessianVector(long seed) {
    Probe p = probe(seed, (s, at) -> Cases.terms(s, Noise.Kind.NONE, at));
    return p.measured(
        CHECK.hessianVector(
            p.vector(GRADIENT),
            (w, d) -> p.vector(Quantity.HESSIAN_VECTOR).apply(w),
            p.at.weights(),
            p.at.direction()));
  }

  private Measurement hessianDiagonal(long seed) {
    Probe p = probe(Cases.tiny(seed), Terms.ERROR);
    Measurement worst = Measurement.undecided(p.at.name());
    for (int k = 0; k < p.at.weights().length; k++) {
      int index = k;
      worst =
          worst.worse(
              inOneWeight(
                  p.at,
                  index,
                  w -> new double[] {p.vector(GRADIENT).apply(w)[index]},
                  w -> new double[] {p.vector(Quantity.HESSIAN_DIAGONAL).apply(w)[index]}));
    }
    return worst;
  }

  private Measurement traceGradient(long seed) {
    Probe p = probe(Cases.tiny(seed), Terms.ERROR);
    return p.measured(
        CHECK.gradient(
            w -> Arrays.stream(p.vector(Quantity.HESSIAN_DIAGONAL).apply(w)).sum(),
            p.vector(Quantity.HESSIAN_TRACE_GRADIENT),
            p.at.weights()));
  }

  /** A bias's input is 1, so for one pattern ∂R/∂W_j0 = S_j. */
  private Measurement unitSignals(long seed) {
    Case at = Cases.within(Cases.linear(seed), 3, 3, 3, 1, Cases.Regime.PLAIN);
    Probe p = probe(at, Terms.only(Noise.R));
    Measurement worst = Measurement.undecided(at.name());
    for (int j = 0; j < at.network().hidden(); j++) {
      int unit = j;
      worst =
          worst.worse(
              inOneWeight(
                  at,
                  j * (at.network().inputs() + 1),
                  p.vector(VALUE),
                  w -> new double[] {p.vector(Quantity.UNIT_SIGNALS).apply(w)[unit]}));
    }
    return worst;
  }

  private static Measurement inOneWeight(
      Case at, int index, UnaryOperator<double[]> value, UnaryOperator<double[]> slope) {
    UnaryOperator<double[]> placed =
        weight -> {
          double[] w = at.weights().clone();
          w[index] = weight[0];
          return w;
        };
    return Measurement.of(
        CHECK.gradient(
            weight -> value.apply(placed.apply(weight))[0],
            weight -> slope.apply(placed.apply(weight)),
            at.weights()[index]),
        at.name() + ", weight " + index);
  }
}
