package org.plumbline.verification.audit.port;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.plumbline.core.objective.Penalty;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.Implementation;
import org.plumbline.verification.audit.oracle.NetworkQuantity;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;
import org.plumbline.verification.audit.oracle.ObjectiveTerms.NoiseKind;

/**
 * A named value of a reference case, or of a port's answer.
 *
 * @param label the name in JSON, where a dot stands for nesting
 * @param terms gives the objective that the quantity is of
 */
public record Key(
    String label, NetworkQuantity quantity, Function<AuditCase, ObjectiveTerms> terms) {
  /** Every key, in the order of the reports. */
  public static final List<Key> ALL = all();

  private static List<Key> all() {
    Function<AuditCase, ObjectiveTerms> e = at -> ObjectiveTerms.E;
    // E + αR with α = z² / (2N), by eq. 34.
    Function<AuditCase, ObjectiveTerms> regularized =
        at -> ObjectiveTerms.E.with(NoiseKind.ADDITIVE, at.z() / Math.sqrt(at.weights().length));
    List<Key> keys = new ArrayList<>();
    keys.add(new Key("outputs", NetworkQuantity.OUTPUTS, e));
    keys.addAll(withDerivatives("error", "gradient", "curvature", ObjectiveTerms.E));
    keys.add(new Key("slope", NetworkQuantity.SLOPE, e));
    keys.add(new Key("gaussNewtonCurvature", NetworkQuantity.GAUSS_NEWTON_CURVATURE, e));
    keys.add(new Key("hessianDiagonal", NetworkQuantity.HESSIAN_DIAGONAL, e));
    keys.add(new Key("hessianVector", NetworkQuantity.HESSIAN_VECTOR, e));
    keys.add(new Key("hessianTraceGradient", NetworkQuantity.HESSIAN_TRACE_GRADIENT, e));
    keys.add(new Key("P_p", NetworkQuantity.PATTERN_NORMS, e));
    keys.add(new Key("S_j", NetworkQuantity.UNIT_SIGNALS, e));
    String r = "regularizer";
    keys.addAll(withDerivatives(r, r + "Gradient", r + "Curvature", ObjectiveTerms.R));
    keys.add(new Key("objective", NetworkQuantity.VALUE, regularized));
    keys.add(new Key("objectiveGradient", NetworkQuantity.GRADIENT, regularized));
    String m = "multiplicativeRegularizer";
    keys.addAll(withDerivatives(m, m + "Gradient", m + "Curvature", ObjectiveTerms.M));
    keys.add(new Key("crossError", NetworkQuantity.CROSS_ERROR, e));
    for (Penalty penalty : Penalty.values()) {
      String group = "penalties." + penalty.name().toLowerCase(Locale.ROOT);
      ObjectiveTerms alone = ObjectiveTerms.only(penalty);
      keys.addAll(
          withDerivatives(group + ".value", group + ".gradient", group + ".curvature", alone));
    }
    return List.copyOf(keys);
  }

  private static List<Key> withDerivatives(
      String value, String gradient, String curvature, ObjectiveTerms terms) {
    return List.of(
        new Key(value, NetworkQuantity.VALUE, at -> terms),
        new Key(gradient, NetworkQuantity.GRADIENT, at -> terms),
        new Key(curvature, NetworkQuantity.CURVATURE, at -> terms));
  }

  /** Returns whether the case has this value. Some are defined for the papers' networks only. */
  public boolean appliesTo(AuditCase subject) {
    return quantity.isOffered(subject.with(terms.apply(subject)));
  }

  /** Returns whether the value depends on the case's z. */
  public boolean needsZ() {
    return label.startsWith("objective") || quantity == NetworkQuantity.CROSS_ERROR;
  }

  double[] answer(Implementation implementation, AuditCase subject) {
    return implementation.compute(quantity, subject.with(terms.apply(subject)));
  }
}
