package org.plumbline.verification.audit.oracle;

import org.plumbline.core.network.OutputKind;
import org.plumbline.verification.audit.oracle.ObjectiveTerms.NoiseKind;

/** What an {@link Implementation} can be asked for. F is the objective that the terms make up. */
public enum NetworkQuantity {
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

  /** Returns whether core offers this on a case. */
  public boolean isOffered(AuditCase at) {
    Topology network = at.network();
    ObjectiveTerms terms = at.terms();
    return switch (this) {
      case HESSIAN_VECTOR, NORMAL_MATRIX -> terms.error() && terms.noise() == NoiseKind.NO_NOISE;
      case HESSIAN_DIAGONAL, HESSIAN_TRACE_GRADIENT -> terms.error() && network.isOfThePapers();
      case UNIT_SIGNALS -> network.isOfThePapers() && network.output() == OutputKind.LINEAR;
      case CROSS_ERROR -> network.isOfThePapers();
      default -> true;
    };
  }

  /** Returns how many numbers this is on a case. */
  public int length(AuditCase at) {
    int size = at.weights().length;
    return switch (this) {
      case OUTPUTS -> at.patterns().size() * at.network().outputs();
      case UNIT_SIGNALS -> at.patterns().size() * at.network().units(0);
      case PATTERN_NORMS -> at.patterns().size();
      case GRADIENT, HESSIAN_DIAGONAL, HESSIAN_VECTOR, HESSIAN_TRACE_GRADIENT -> size;
      case NORMAL_MATRIX -> size * size;
      default -> 1;
    };
  }
}
