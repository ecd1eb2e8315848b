package org.plumbline.core.objective;

/** A symmetric matrix H, at first the identity, that is updated and applied in one pass over it. */
@FunctionalInterface
public interface BfgsMatrix {
  /** Sets H ← τH + u pᵀ + p uᵀ, and writes the new H times g. */
  void updateAndMultiply(double tau, double[] u, double[] p, double[] g, double[] product);
}
