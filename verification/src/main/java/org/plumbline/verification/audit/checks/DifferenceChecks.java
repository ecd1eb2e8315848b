package org.plumbline.verification.audit.checks;

import static org.plumbline.verification.audit.oracle.NetworkQuantity.CURVATURE;
import static org.plumbline.verification.audit.oracle.NetworkQuantity.GRADIENT;
import static org.plumbline.verification.audit.oracle.NetworkQuantity.VALUE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.plumbline.verification.Verdict;
import org.plumbline.verification.audit.oracle.AuditCase;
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
  private static final DerivativeCheck CHECK =
      DerivativeCheck.defaults().atPointOnly().withAbsolute(1e-8);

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
    of.add("hessian-vector", "∇²(E + μΩ) d", "∇", TINY.with(NoiseKind.NO_NOISE), of::hessianVector);
    of.add("hessian-trace-gradient", "∇ tr H", "tr H", PAPERS, of::traceGradient);
    of.add("unit-signals", "S_j (A eq. 33)", "R", PAPERS.linear(), of::unitSignals);
    return of.checks;
  }

  private void addPair(String name, String term, CaseSpace cases, UnaryOperator<AuditCase> terms) {
    add(name + "-gradient", "∇" + term, "value", cases, terms.andThen(this::gradient));
    add(name + "-curvature", "dᵀ∇²" + term + " d", "∇", cases, terms.andThen(this::curvature));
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
    boolean wrong = report.verdict() == Verdict.WRONG;
    // The verdict decides, also where it rests on more than the worst entry's two numbers.
    return wrong && !(error > tolerance)
        ? new Discrepancy(Double.POSITIVE_INFINITY, 0, where)
        : new Discrepancy(error, wrong ? tolerance : Math.max(error, tolerance), where);
  }

  private DerivativeReport gradient(AuditCase at) {
    UnaryOperator<double[]> value = subject.function(VALUE, at);
    return CHECK.gradient(w -> value.apply(w)[0], subject.function(GRADIENT, at), at.weights());
  }

  private DerivativeReport curvature(AuditCase at) {
    return CHECK.curvature(
        subject.function(GRADIENT, at),
        (w, d) -> subject.compute(CURVATURE, at.withWeights(w).withDirection(d))[0],
        at.weights(),
        at.direction());
  }

  private DerivativeReport hessianVector(AuditCase at) {
    return CHECK.hessianVector(
        subject.function(GRADIENT, at),
        (w, d) ->
            subject.compute(NetworkQuantity.HESSIAN_VECTOR, at.withWeights(w).withDirection(d)),
        at.weights(),
        at.direction());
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
        IntStream.range(0, network.units(0))
            .mapToDouble(j -> at.weights()[network.row(0, j)])
            .toArray());
  }
}
