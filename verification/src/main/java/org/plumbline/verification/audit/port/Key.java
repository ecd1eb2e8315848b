package org.plumbline.verification.audit.port;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import org.plumbline.core.objective.Penalty;
import org.plumbline.verification.audit.oracle.AuditCase;
import org.plumbline.verification.audit.oracle.Implementation;
import org.plumbline.verification.audit.oracle.NetworkQuantity;
import org.plumbline.verification.audit.oracle.NoiseKind;
import org.plumbline.verification.audit.oracle.NoiseLevels;
import org.plumbline.verification.audit.oracle.ObjectiveTerms;

/** The named values of a reference case, or of a port's answer. A dot stands for nesting. */
public enum Key {
  OUTPUTS("outputs", NetworkQuantity.OUTPUTS, ObjectiveTerms.ERROR),
  ERROR("error", NetworkQuantity.VALUE, ObjectiveTerms.ERROR),
  GRADIENT("gradient", NetworkQuantity.GRADIENT, ObjectiveTerms.ERROR),
  SLOPE("slope", NetworkQuantity.SLOPE, ObjectiveTerms.ERROR),
  CURVATURE("curvature", NetworkQuantity.CURVATURE, ObjectiveTerms.ERROR),
  GAUSS_NEWTON_CURVATURE(
      "gaussNewtonCurvature", NetworkQuantity.GAUSS_NEWTON_CURVATURE, ObjectiveTerms.ERROR),
  HESSIAN_DIAGONAL("hessianDiagonal", NetworkQuantity.HESSIAN_DIAGONAL, ObjectiveTerms.ERROR),
  HESSIAN_VECTOR("hessianVector", NetworkQuantity.HESSIAN_VECTOR, ObjectiveTerms.ERROR),
  HESSIAN_TRACE_GRADIENT(
      "hessianTraceGradient", NetworkQuantity.HESSIAN_TRACE_GRADIENT, ObjectiveTerms.ERROR),
  PATTERN_NORMS("P_p", NetworkQuantity.PATTERN_NORMS, ObjectiveTerms.ERROR),
  UNIT_SIGNALS("S_j", NetworkQuantity.UNIT_SIGNALS, ObjectiveTerms.ERROR),
  REGULARIZER("regularizer", NetworkQuantity.VALUE, ObjectiveTerms.only(NoiseLevels.R)),
  REGULARIZER_GRADIENT(
      "regularizerGradient", NetworkQuantity.GRADIENT, ObjectiveTerms.only(NoiseLevels.R)),
  REGULARIZER_CURVATURE(
      "regularizerCurvature", NetworkQuantity.CURVATURE, ObjectiveTerms.only(NoiseLevels.R)),
  OBJECTIVE("objective", NetworkQuantity.VALUE, Key::regularized),
  OBJECTIVE_GRADIENT("objectiveGradient", NetworkQuantity.GRADIENT, Key::regularized),
  MULTIPLICATIVE(
      "multiplicativeRegularizer", NetworkQuantity.VALUE, ObjectiveTerms.only(NoiseLevels.M)),
  MULTIPLICATIVE_GRADIENT(
      "multiplicativeRegularizerGradient",
      NetworkQuantity.GRADIENT,
      ObjectiveTerms.only(NoiseLevels.M)),
  MULTIPLICATIVE_CURVATURE(
      "multiplicativeRegularizerCurvature",
      NetworkQuantity.CURVATURE,
      ObjectiveTerms.only(NoiseLevels.M)),
  CROSS_ERROR("crossError", NetworkQuantity.CROSS_ERROR, ObjectiveTerms.ERROR),
  SQUARED_VALUE("penalties.squared.value", NetworkQuantity.VALUE, Penalty.SQUARED),
  SQUARED_GRADIENT("penalties.squared.gradient", NetworkQuantity.GRADIENT, Penalty.SQUARED),
  SQUARED_CURVATURE("penalties.squared.curvature", NetworkQuantity.CURVATURE, Penalty.SQUARED),
  ABSOLUTE_VALUE("penalties.absolute.value", NetworkQuantity.VALUE, Penalty.ABSOLUTE),
  ABSOLUTE_GRADIENT("penalties.absolute.gradient", NetworkQuantity.GRADIENT, Penalty.ABSOLUTE),
  ABSOLUTE_CURVATURE("penalties.absolute.curvature", NetworkQuantity.CURVATURE, Penalty.ABSOLUTE),
  NORMALIZED_VALUE("penalties.normalized.value", NetworkQuantity.VALUE, Penalty.NORMALIZED),
  NORMALIZED_GRADIENT(
      "penalties.normalized.gradient", NetworkQuantity.GRADIENT, Penalty.NORMALIZED),
  NORMALIZED_CURVATURE(
      "penalties.normalized.curvature", NetworkQuantity.CURVATURE, Penalty.NORMALIZED);

  private final String label;
  private final NetworkQuantity quantity;

  @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
  private final Function<AuditCase, ObjectiveTerms> terms;

  Key(String label, NetworkQuantity quantity, Penalty penalty) {
    this(label, quantity, ObjectiveTerms.only(penalty));
  }

  Key(String label, NetworkQuantity quantity, ObjectiveTerms terms) {
    this(label, quantity, subject -> terms);
  }

  Key(String label, NetworkQuantity quantity, Function<AuditCase, ObjectiveTerms> terms) {
    this.label = label;
    this.quantity = quantity;
    this.terms = terms;
  }

  /** Returns the key with this name in JSON. */
  public static Optional<Key> named(String label) {
    return Arrays.stream(values()).filter(key -> key.label.equals(label)).findFirst();
  }

  /** Returns the name in JSON. */
  public String label() {
    return label;
  }

  /** Returns whether the case has this value. Some are defined for the papers' networks only. */
  public boolean appliesTo(AuditCase subject) {
    return quantity.isOffered(subject.with(terms.apply(subject)));
  }

  /** Returns whether the value depends on the case's z. */
  public boolean needsZ() {
    return this == OBJECTIVE || this == OBJECTIVE_GRADIENT || this == CROSS_ERROR;
  }

  /** Returns how many numbers the value has. */
  public int length(AuditCase subject) {
    return quantity.length(subject);
  }

  double[] answer(Implementation implementation, AuditCase subject) {
    return implementation.compute(quantity, subject.with(terms.apply(subject)));
  }

  /** E + αR with α = z² / (2N), by eq. 34. */
  private static ObjectiveTerms regularized(AuditCase subject) {
    double sigma = subject.z() / Math.sqrt(subject.weights().length);
    return ObjectiveTerms.ERROR.with(NoiseLevels.of(NoiseKind.ADDITIVE, sigma));
  }
}
