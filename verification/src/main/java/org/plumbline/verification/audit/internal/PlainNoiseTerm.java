package org.plumbline.verification.audit.internal;

/** The plain copy of one pattern's share of a noise term. */
interface PlainNoiseTerm {
  /** Returns the term with its derivatives along the direction. */
  Jet along();

  void addGradient(double[] sum);
}
