package org.plumbline.verification.audit.internal;

import java.util.EnumSet;
import java.util.List;
import org.plumbline.core.network.OutputKind;

/** What an {@link Implementation} can be asked for. F is the objective that the terms make up. */
enum Quantity {
  /** The network's outputs, pattern by pattern. */
  OUTPUTS,
  /** F. */
  VALUE,
  /** ∇F. */
  GRADIENT,
  /** dᵀ(∇²F)d. */
  CURVATURE,
  /** E's Gauss-Newton form plus each other term's curvature where that is positive. */
  POSITIVE_CURVATURE,
  /** (∇²F)d, without a noise term. */
  HESSIAN_VECTOR,
  /** The Gauss-Newton matrix plus the positive part of μ∇²Ω, without a noise term. */
  NORMAL_MATRIX,
  /** E alone. */
  ERROR,
  /** The noise term alone. */
  NOISE_TERM,
  /** d·∇E. */
  SLOPE,
  /** dᵀ(GN)d. */
  GAUSS_NEWTON_CURVATURE,
  /** The diagonal of ∇²E. */
  HESSIAN_DIAGONAL,
  /** ∇ tr ∇²E. */
  HESSIAN_TRACE_GRADIENT,
  /** S_j, pattern by pattern, for linear outputs. */
  UNIT_SIGNALS,
  /** P_p, for each pattern. */
  PATTERN_NORMS,
  /** error(z): the mean of E over the 2N points w ± z e_k. */
  CROSS_ERROR;

  /** Returns whether this is one number that depends on the direction. */
  boolean isFormInDirection() {
    return this == CURVATURE
        || this == POSITIVE_CURVATURE
        || this == SLOPE
        || this == GAUSS_NEWTON_CURVATURE;
  }

  /** Returns whether core offers this for an objective with these terms. */
  boolean isOffered(Case subject, Terms terms) {
    return switch (this) {
      case HESSIAN_VECTOR, NORMAL_MATRIX ->
          terms.error() && terms.noise().kind() == Noise.Kind.NONE;
      case HESSIAN_DIAGONAL, HESSIAN_TRACE_GRADIENT -> terms.error();
      case UNIT_SIGNALS -> subject.network().output() == OutputKind.LINEAR;
      default -> true;
    };
  }

  /** Returns the quantities that core offers at a bound point. */
  static List<Quantity> atBoundPoint(Case subject, Terms terms) {
    return EnumSet.range(CURVATURE, UNIT_SIGNALS).stream()
        .filter(quantity -> quantity.isOffered(subject, terms))
        .toList();
  }
}
