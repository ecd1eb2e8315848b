package org.plumbline.verification.audit.internal;

import static org.plumbline.verification.audit.internal.Quantity.CURVATURE;
import static org.plumbline.verification.audit.internal.Quantity.GRADIENT;
import static org.plumbline.verification.audit.internal.Quantity.NOISE_TERM;
import static org.plumbline.verification.audit.internal.Quantity.VALUE;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import org.plumbline.core.objective.Penalty;

/** The closed forms against their definitions in dense algebra. */
final class DenseChecks {
  /** Both activations and both output kinds in each of the five regimes. */
  private static final int TRIALS = 20;

  private final Implementation subject;
  private final List<Check> checks = new ArrayList<>();

  private DenseChecks(Implementation subject) {
    this.subject = subject;
  }

  static List<Check> on(Implementation subject) {
    DenseChecks dense = new DenseChecks(subject);
    dense.addError();
    dense.addNoise();
    dense.addPenalties();
    return dense.checks;
  }

  private void addError() {
    ofError("outputs", "F = forward pass", "matrix products", Quantity.OUTPUTS);
    ofError("error", "E", "its definition", VALUE, Quantity.ERROR);
    ofError("gradient", "∇E = back(e)", "Jᵀe", GRADIENT);
    ofError("slope", "d·∇E = Σ e a'", "dᵀJᵀe", Quantity.SLOPE);
    ofError("gauss-newton", "Σ c a'² (B eq. 4)", "dᵀJᵀCJd", Quantity.GAUSS_NEWTON_CURVATURE);
    ofError("curvature", "Σ c a'² + e a'' (B eq. 4)", "dᵀHd", CURVATURE);
    ofError("hessian-diagonal", "H_kk (A eq. 38, 39)", "diag H", Quantity.HESSIAN_DIAGONAL);
    ofError("cross-error", "error(z) (A eq. 28)", "2N whole passes", Quantity.CROSS_ERROR);
  }

  private void addNoise() {
    ofError("pattern-norms", "P_p = |x|² + 1", "diag XXᵀ", Quantity.PATTERN_NORMS);
    checks.add(
        new Check(
            "dense/unit-signals",
            "S_j (A eq. 33)",
            "EJML: 2 Σ ∇²a ∇a",
            TRIALS,
            seed -> compare(Cases.small(Cases.linear(seed)), Terms.ERROR, Quantity.UNIT_SIGNALS)));
    add("regularizer", "R, without targets", "tr JᵀCJ", (seed, at) -> Terms.only(Noise.R), VALUE);
    add(
        "regularizer-gradient",
        "∇R (A eq. 33)",
        "∇ tr JᵀCJ",
        (seed, at) -> Terms.only(Noise.R),
        GRADIENT);
    for (Noise.Kind kind : Noise.Kind.NOISY) {
      add(
          kind.label,
          "E + μΩ + " + kind.term + ", and ∇",
          "Σ σ_k² GN_kk / 2",
          (seed, at) -> Cases.terms(seed, kind, at),
          VALUE,
          GRADIENT,
          Quantity.ERROR,
          NOISE_TERM);
    }
  }

  private void addPenalties() {
    for (Penalty penalty : Penalty.values()) {
      add(
          penalty.name().toLowerCase(Locale.ROOT) + "-penalty",
          "Ω, ∇Ω, dᵀ∇²Ω d (B eq. 2, 5)",
          "the diagonal matrix",
          (seed, at) -> Terms.only(penalty),
          VALUE,
          GRADIENT,
          CURVATURE);
    }
    BiFunction<Long, Case, Terms> penalized = (seed, at) -> Cases.terms(seed, Noise.Kind.NONE, at);
    add("hessian-vector", "∇²(E + μΩ) d", "H d", penalized, Quantity.HESSIAN_VECTOR);
    add("normal-matrix", "GN + μ (∇²Ω)₊", "JᵀCJ", penalized, Quantity.NORMAL_MATRIX);
    add(
        "positive-curvature",
        "dᵀGN d + μ (dᵀ∇²Ω d)₊",
        "dᵀJᵀCJd",
        penalized,
        Quantity.POSITIVE_CURVATURE,
        CURVATURE);
  }

  private void ofError(String name, String formula, String oracle, Quantity... asked) {
    add(name, formula, oracle, (seed, at) -> Terms.ERROR, asked);
  }

  private void add(
      String name,
      String formula,
      String oracle,
      BiFunction<Long, Case, Terms> terms,
      Quantity... asked) {
    checks.add(
        new Check(
            "dense/" + name,
            formula,
            "EJML: " + oracle,
            TRIALS,
            seed -> {
              Case at = Cases.small(seed);
              return compare(at, terms.apply(seed, at), asked);
            }));
  }

  private Measurement compare(Case at, Terms terms, Quantity... asked) {
    return Comparison.of(subject, DenseOracle.INSTANCE, at, terms, List.of(asked));
  }
}
