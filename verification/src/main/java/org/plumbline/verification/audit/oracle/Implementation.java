package org.plumbline.verification.audit.oracle;

import java.util.function.UnaryOperator;

/** The formulas under audit: core, the plain copy with or without a fault, or the reference. */
@FunctionalInterface
public interface Implementation {
  /** Returns a quantity as a new array, which has one entry for a scalar. */
  double[] compute(NetworkQuantity quantity, AuditCase at);

  /** Returns a quantity as a function of the weights, for one thread to call often. */
  default UnaryOperator<double[]> function(NetworkQuantity quantity, AuditCase at) {
    return weights -> compute(quantity, at.moved(weights, at.direction()));
  }
}
