package org.plumbline.verification.audit.checks;

import static org.plumbline.verification.audit.oracle.NetworkQuantity.CURVATURE;
import static org.plumbline.verification.audit.oracle.NetworkQuantity.GRADIENT;
import static org.plumbline.verification.audit.oracle.NetworkQuantity.VALUE;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.plumbline.core.objective.Penalty;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.DenseReference;
import org.plumbline.verification.audit.oracle.Implementation;
import org.plumbline.verification.audit.oracle.NetworkQuantity;
import org.plumbline.verification.audit.oracle.NoiseKind;
import org.plumbline.verification.audit.oracle.NoiseLevels;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;

/** The closed forms against the {@link DenseReference}, which takes every derivative one by one. */
final class DenseChecks {
  /** The counts of patterns are on, and to either side of, the multiples of 2, 4 and 8 lanes. */
  static final CaseSpace SMALL =
      CaseSpace.of(
          new CaseSpace.Sizes(
              CaseSpace.oneTo(3),
              List.of(0, 1, 2, 3),
              CaseSpace.oneTo(3),
              CaseSpace.oneTo(3),
              List.of(1, 2, 3, 4, 5, 8, 9)));

  private static final CaseSpace PAPERS = SMALL.ofThePapers();

  /** At least both sigmoids and both of the papers' outputs in each of the five regimes. */
  private static final int LEAST_TRIALS = 20;

  private final Implementation subject;
  private final List<Check<AuditCase>> checks = new ArrayList<>();

  private DenseChecks(Implementation subject) {
    this.subject = subject;
  }

  static List<Check<AuditCase>> on(Implementation subject) {
    DenseChecks dense = new DenseChecks(subject);
    dense.addError();
    dense.addNoise();
    dense.addPenalties();
    return dense.checks;
  }

  private void addError() {
    ofError("outputs", "F = forward pass", SMALL, NetworkQuantity.OUTPUTS);
    ofError("error", "E", SMALL, VALUE, NetworkQuantity.ERROR);
    ofError("gradient", "∇E = back(e)", SMALL, GRADIENT);
    ofError("slope", "d·∇E = Σ e a'", SMALL, NetworkQuantity.SLOPE);
    ofError("gauss-newton", "a'ᵀC a' (B eq. 4)", SMALL, NetworkQuantity.GAUSS_NEWTON_CURVATURE);
    ofError("curvature", "dᵀH d (B eq. 4)", SMALL, CURVATURE);
    ofError("hessian-diagonal", "H_kk (A eq. 38, 39)", PAPERS, NetworkQuantity.HESSIAN_DIAGONAL);
    ofError("hessian-trace-gradient", "∇ tr H", PAPERS, NetworkQuantity.HESSIAN_TRACE_GRADIENT);
    ofError("cross-error", "error(z) (A eq. 28)", PAPERS, NetworkQuantity.CROSS_ERROR);
  }

  private void addNoise() {
    ofError("pattern-norms", "P_p = |x|² + 1", SMALL, NetworkQuantity.PATTERN_NORMS);
    ofError("unit-signals", "S_j (A eq. 33)", PAPERS.linear(), NetworkQuantity.UNIT_SIGNALS);
    UnaryOperator<ObjectiveTerms> r = terms -> ObjectiveTerms.only(NoiseLevels.R);
    add("regularizer", "R = tr GN", SMALL, r, VALUE);
    add("regularizer-gradient", "∇R (A eq. 33)", SMALL, r, GRADIENT);
    add("regularizer-curvature", "dᵀ∇²R d", SMALL, r, CURVATURE);
    for (NoiseKind kind : Checks.noisyKinds()) {
      add(
          Checks.label(kind),
          "E + μΩ + " + Checks.term(kind) + ", ∇, ∇²",
          SMALL.with(kind),
          terms -> terms,
          VALUE,
          GRADIENT,
          CURVATURE,
          NetworkQuantity.ERROR,
          NetworkQuantity.NOISE_TERM);
    }
  }

  private void addPenalties() {
    for (Penalty penalty : Penalty.values()) {
      add(
          Checks.label(penalty) + "-penalty",
          "Ω, ∇, ∇² (B eq. 2, 5)",
          SMALL,
          terms -> ObjectiveTerms.only(penalty),
          VALUE,
          GRADIENT,
          CURVATURE);
    }
    CaseSpace exact = SMALL.with(NoiseKind.NO_NOISE);
    add("hessian-vector", "∇²(E + μΩ) d", exact, terms -> terms, NetworkQuantity.HESSIAN_VECTOR);
    add("normal-matrix", "GN + μ (∇²Ω)₊", exact, terms -> terms, NetworkQuantity.NORMAL_MATRIX);
    add(
        "positive-curvature",
        "dᵀGN d + positive parts",
        SMALL,
        t -> t,
        NetworkQuantity.POSITIVE_CURVATURE);
  }

  private void ofError(String name, String formula, CaseSpace cases, NetworkQuantity... asked) {
    add(name, formula, cases, terms -> ObjectiveTerms.ERROR, asked);
  }

  private void add(
      String name,
      String formula,
      CaseSpace cases,
      UnaryOperator<ObjectiveTerms> terms,
      NetworkQuantity... asked) {
    checks.add(
        new Check<>(
            "dense/" + name,
            formula,
            "hyper-dual",
            Math.max(LEAST_TRIALS, cases.kinds()),
            cases,
            at ->
                Discrepancy.between(
                    subject, DenseReference.FORMULAS, at.with(terms.apply(at.terms())), asked)));
  }
}
