package org.plumbline.verification.audit.checks;

import static org.plumbline.verification.audit.oracle.NetworkQuantity.CURVATURE;
import static org.plumbline.verification.audit.oracle.NetworkQuantity.GRADIENT;
import static org.plumbline.verification.audit.oracle.NetworkQuantity.VALUE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.DenseReference;
import org.plumbline.verification.audit.oracle.Implementation;
import org.plumbline.verification.audit.oracle.NetworkQuantity;
import org.plumbline.verification.audit.oracle.NoiseKind;
import org.plumbline.verification.audit.oracle.NoiseLevels;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;
import org.plumbline.verification.audit.oracle.Topology;
import org.plumbline.verification.derivative.DerivativeCheck;
import org.plumbline.verification.derivative.DerivativeReport;

/**
 * Each derivative against extrapolated differences of the quantity one order below it. The
 * tolerance is the {@link DerivativeCheck}'s own error estimate.
 */
final class DifferenceChecks {
  /** The steps must have room on one side of a kink, where R even jumps. */
  private static final CaseSpace TINY = CaseSpace.upTo(2, 2, 2, 2, 1, 2, 3, 5, 9).plain(0.02);

  private static final CaseSpace PAPERS = TINY.ofThePapers();
  private static final ObjectiveTerms R = ObjectiveTerms.only(NoiseLevels.R);

  /**
   * The cases vary the point themselves. Their slopes are of size 1, so one that cannot be off by
   * 1e-8 is confirmed, though it be 0.
   */
  private static final DerivativeCheck CHECK = DerivativeCheck.defaults();

  private final Implementation subject;
  private final List<Check<AuditCase>> checks = new ArrayList<>();

  private DifferenceChecks(Implementation subject) {
    this.subject = subject;
  }

  static List<Check<AuditCase>> on(Implementation subject) {
    DifferenceChecks of = new DifferenceChecks(subject);
    of.addPair("error", "E", TINY, at -> at.with(ObjectiveTerms.ERROR));
    of.addPair("regularizer", "R", TINY, at -> at.with(R));
    for (NoiseKind kind : Checks.noisyKinds()) {
      of.addPair(
          Checks.label(kind), "(E + μΩ + " + Checks.term(kind) + ")", TINY.with(kind), at -> at);
    }
    of.add("slope", "d·∇E", "E", TINY, at -> of.slope(at.with(ObjectiveTerms.ERROR)));
    of.add("gauss-newton", "dᵀGN d", "∇E(F=t)", TINY, of::gaussNewton);
    of.add("hessian-vector", "∇²(E + μΩ) d", "∇", TINY.with(NoiseKind.NO_NOISE), of::hessianVector);
    of.add("hessian-diagonal", "H_kk", "∂E/∂w_k", PAPERS, of::hessianDiagonal);
    of.add("hessian-trace-gradient", "∇ tr H", "tr H", PAPERS, of::traceGradient);
    of.add("unit-signals", "S_j (A eq. 33)", "R", PAPERS.linear(), of::unitSignals);
    return of.checks;
  }

  private void addPair(String name, String term, CaseSpace cases, UnaryOperator<AuditCase> terms) {
    add(name + "-gradient", "∇" + term, "value", cases, terms.andThen(this::gradient));
    add(
        name + "-curvature",
        "dᵀ∇²" + term + " d",
        "∇",
        cases,
        terms.andThen(at -> curvature(at, CURVATURE, at)));
  }

  private void add(
      String name,
      String formula,
      String of,
      CaseSpace cases,
      Function<AuditCase, DerivativeReport> claim) {
    checks.add(
        new Check<>(
            "differences/" + name,
            formula,
            "Δ of " + of,
            Math.max(8, cases.kinds()),
            cases,
            at -> discrepancy(claim.apply(at), at.name())));
  }

  private static Discrepancy discrepancy(DerivativeReport report, String where) {
    if (report.verdict() == Verdict.INCONCLUSIVE) {
      return Discrepancy.undecided(where);
    }
    double error = report.worst().error();
    double tolerance = report.worst().tolerance();
    // The verdict decides, also where it rests on more than the worst entry's two numbers.
    return report.verdict() == Verdict.WRONG
        ? error > tolerance
            ? new Discrepancy(error, tolerance, where)
            : new Discrepancy(Double.POSITIVE_INFINITY, 0, where)
        : new Discrepancy(error, Math.max(error, tolerance), where);
  }

  private DerivativeReport gradient(AuditCase at) {
    UnaryOperator<double[]> value = subject.function(VALUE, at);
    return CHECK.gradient(w -> value.apply(w)[0], subject.function(GRADIENT, at), at.weights());
  }

  /** Checks a form on one case against the gradient on another. */
  private DerivativeReport curvature(AuditCase at, NetworkQuantity form, AuditCase differenced) {
    return CHECK.curvature(
        subject.function(GRADIENT, differenced),
        (w, d) -> subject.compute(form, at.withWeights(w).withDirection(d))[0],
        at.weights(),
        at.direction());
  }

  private DerivativeReport slope(AuditCase at) {
    UnaryOperator<double[]> value = subject.function(VALUE, at);
    UnaryOperator<double[]> slope = subject.function(NetworkQuantity.SLOPE, at);
    UnaryOperator<double[]> line =
        t -> each(at.weights().length, k -> at.weights()[k] + t[0] * at.direction()[k]);
    return CHECK.gradient(t -> value.apply(line.apply(t))[0], t -> slope.apply(line.apply(t)), 0);
  }

  /** Where the outputs equal the targets, the Hessian is the Gauss-Newton matrix. */
  private DerivativeReport gaussNewton(AuditCase given) {
    AuditCase at = given.with(ObjectiveTerms.ERROR);
    AuditCase fitted = at.withPatterns(at.x(), DenseReference.of(at).outputs());
    return curvature(at, NetworkQuantity.GAUSS_NEWTON_CURVATURE, fitted);
  }

  private DerivativeReport hessianVector(AuditCase at) {
    return CHECK.hessianVector(
        subject.function(GRADIENT, at),
        (w, d) ->
            subject.compute(NetworkQuantity.HESSIAN_VECTOR, at.withWeights(w).withDirection(d)),
        at.weights(),
        at.direction());
  }

  /**
   * The diagonal is the gradient of Σ_k ∂E/∂w_k, where each term moves with its own weight only.
   */
  private DerivativeReport hessianDiagonal(AuditCase given) {
    AuditCase at = given.with(ObjectiveTerms.ERROR);
    UnaryOperator<double[]> gradient = subject.function(GRADIENT, at);
    double[] base = gradient.apply(at.weights());
    ToDoubleFunction<double[]> sum =
        w ->
            IntStream.range(0, w.length)
                .mapToDouble(
                    k ->
                        w[k] == at.weights()[k]
                            ? base[k]
                            : gradient
                                .apply(each(w.length, i -> (i == k ? w : at.weights())[i]))[k])
                .sum();
    return CHECK.gradient(
        sum, subject.function(NetworkQuantity.HESSIAN_DIAGONAL, at), at.weights());
  }

  private DerivativeReport traceGradient(AuditCase given) {
    AuditCase at = given.with(ObjectiveTerms.ERROR);
    UnaryOperator<double[]> diagonal = subject.function(NetworkQuantity.HESSIAN_DIAGONAL, at);
    return CHECK.gradient(
        w -> Arrays.stream(diagonal.apply(w)).sum(),
        subject.function(NetworkQuantity.HESSIAN_TRACE_GRADIENT, at),
        at.weights());
  }

  /** A bias's input is 1, so for one pattern ∂R/∂W_j0 = S_j. */
  private DerivativeReport unitSignals(AuditCase given) {
    AuditCase at = given.withPatterns(0, 1).with(R);
    Topology network = at.network();
    UnaryOperator<double[]> placed =
        biases -> {
          double[] w = at.weights().clone();
          IntStream.range(0, biases.length).forEach(j -> w[network.row(0, j)] = biases[j]);
          return w;
        };
    UnaryOperator<double[]> value = subject.function(VALUE, at);
    return CHECK.gradient(
        biases -> value.apply(placed.apply(biases))[0],
        biases ->
            subject.compute(NetworkQuantity.UNIT_SIGNALS, at.withWeights(placed.apply(biases))),
        each(network.units(0), j -> at.weights()[network.row(0, j)]));
  }

  private static double[] each(int count, IntToDoubleFunction entry) {
    return IntStream.range(0, count).mapToDouble(entry).toArray();
  }
}
