package org.plumbline.verification.audit.internal;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import org.plumbline.core.objective.Penalty;

/** The named values of a reference case, or of a port's answer. A dot stands for nesting. */
public enum Key {
  OUTPUTS("outputs", Quantity.OUTPUTS, Terms.ERROR),
  ERROR("error", Quantity.VALUE, Terms.ERROR),
  GRADIENT("gradient", Quantity.GRADIENT, Terms.ERROR),
  SLOPE("slope", Quantity.SLOPE, Terms.ERROR),
  CURVATURE("curvature", Quantity.CURVATURE, Terms.ERROR),
  GAUSS_NEWTON_CURVATURE("gaussNewtonCurvature", Quantity.GAUSS_NEWTON_CURVATURE, Terms.ERROR),
  HESSIAN_DIAGONAL("hessianDiagonal", Quantity.HESSIAN_DIAGONAL, Terms.ERROR),
  HESSIAN_VECTOR("hessianVector", Quantity.HESSIAN_VECTOR, Terms.ERROR),
  HESSIAN_TRACE_GRADIENT("hessianTraceGradient", Quantity.HESSIAN_TRACE_GRADIENT, Terms.ERROR),
  PATTERN_NORMS("P_p", Quantity.PATTERN_NORMS, Terms.ERROR),
  UNIT_SIGNALS("S_j", Quantity.UNIT_SIGNALS, Terms.ERROR),
  REGULARIZER("regularizer", Quantity.VALUE, Terms.only(Noise.R)),
  REGULARIZER_GRADIENT("regularizerGradient", Quantity.GRADIENT, Terms.only(Noise.R)),
  REGULARIZER_CURVATURE("regularizerCurvature", Quantity.CURVATURE, Terms.only(Noise.R)),
  OBJECTIVE("objective", Quantity.VALUE, Key::regularized),
  OBJECTIVE_GRADIENT("objectiveGradient", Quantity.GRADIENT, Key::regularized),
  MULTIPLICATIVE("multiplicativeRegularizer", Quantity.VALUE, Terms.only(Noise.M)),
  MULTIPLICATIVE_GRADIENT(
      "multiplicativeRegularizerGradient", Quantity.GRADIENT, Terms.only(Noise.M)),
  MULTIPLICATIVE_CURVATURE(
      "multiplicativeRegularizerCurvature", Quantity.CURVATURE, Terms.only(Noise.M)),
  CROSS_ERROR("crossError", Quantity.CROSS_ERROR, Terms.ERROR),
  SQUARED_VALUE("penalties.squared.value", Quantity.VALUE, Penalty.SQUARED),
  SQUARED_GRADIENT("penalties.squared.gradient", Quantity.GRADIENT, Penalty.SQUARED),
  SQUARED_CURVATURE("penalties.squared.curvature", Quantity.CURVATURE, Penalty.SQUARED),
  ABSOLUTE_VALUE("penalties.absolute.value", Quantity.VALUE, Penalty.ABSOLUTE),
  ABSOLUTE_GRADIENT("penalties.absolute.gradient", Quantity.GRADIENT, Penalty.ABSOLUTE),
  ABSOLUTE_CURVATURE("penalties.absolute.curvature", Quantity.CURVATURE, Penalty.ABSOLUTE),
  NORMALIZED_VALUE("penalties.normalized.value", Quantity.VALUE, Penalty.NORMALIZED),
  NORMALIZED_GRADIENT("penalties.normalized.gradient", Quantity.GRADIENT, Penalty.NORMALIZED),
  NORMALIZED_CURVATURE("penalties.normalized.curvature", Quantity.CURVATURE, Penalty.NORMALIZED);

  private final String label;
  private final Quantity quantity;

  @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
  private final Function<Case, Terms> terms;

  Key(String label, Quantity quantity, Penalty penalty) {
    this(label, quantity, Terms.only(penalty));
  }

  Key(String label, Quantity quantity, Terms terms) {
    this(label, quantity, subject -> terms);
  }

  Key(String label, Quantity quantity, Function<Case, Terms> terms) {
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

  /** Returns whether the case has this value: S_j is defined for linear outputs only. */
  public boolean appliesTo(Case subject) {
    return quantity.isOffered(subject, terms.apply(subject));
  }

  /** Returns how many numbers the value has. */
  public int length(Case subject) {
    return switch (quantity) {
      case OUTPUTS -> subject.x().length * subject.network().outputs();
      case UNIT_SIGNALS -> subject.x().length * subject.network().hidden();
      case PATTERN_NORMS -> subject.x().length;
      case GRADIENT, HESSIAN_DIAGONAL, HESSIAN_VECTOR, HESSIAN_TRACE_GRADIENT ->
          subject.weights().length;
      default -> 1;
    };
  }

  double[] answer(Implementation implementation, Case subject) {
    return implementation.compute(quantity, subject, terms.apply(subject));
  }

  /** E + αR with α = z² / (2N), by eq. 34. */
  private static Terms regularized(Case subject) {
    return Terms.ERROR.with(Noise.additive(subject.z() / Math.sqrt(subject.weights().length)));
  }
}
