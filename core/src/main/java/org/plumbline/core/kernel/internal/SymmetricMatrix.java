package org.plumbline.core.kernel.internal;

/** A symmetric matrix H, held as one triangle, that is updated and applied in one pass over it. */
public interface SymmetricMatrix {
  /** Sets H to the identity. */
  void setIdentity();

  /** Sets H ← τH + u pᵀ + p uᵀ, and writes the new H times g. */
  void updateAndMultiply(double tau, double[] u, double[] p, double[] g, double[] product);
}
