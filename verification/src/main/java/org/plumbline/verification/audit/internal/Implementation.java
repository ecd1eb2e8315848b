package org.plumbline.verification.audit.internal;

/** The formulas under audit: core, the plain copy with or without a fault, or an oracle. */
@FunctionalInterface
interface Implementation {
  /** Returns the objective with these terms on the case's network and patterns. */
  Model prepare(Case subject, Terms terms);

  /** Returns a quantity at the case's own weights and direction. */
  default double[] compute(Quantity quantity, Case subject, Terms terms) {
    return prepare(subject, terms).compute(quantity, subject.weights(), subject.direction());
  }

  /** An objective that one thread can evaluate at any point. */
  @FunctionalInterface
  interface Model {
    /** Returns a new array, with one entry for a scalar. */
    double[] compute(Quantity quantity, double[] weights, double[] direction);
  }
}
