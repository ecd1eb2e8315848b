package org.plumbline.core.objective;

/** A noise term's value and gradient, fused with the backward pass of E. */
interface NoisePass {
  /** Returns the number of slots that the term uses, from {@link Sums#SCALARS} on. */
  int slots();

  /** Reads the workspace's weights. */
  void bind();

  /** Adds what the block gives the term's value. */
  void addValue(Activity activity, Sums sums);

  /** Does {@link #addValue}, and adds the gradients of E and of the term from {@code slot} on. */
  void addGradient(Activity activity, Sums sums, int slot);

  /** Returns the term, from the totals over so many patterns. */
  double value(double[] totals, int patterns);

  /** Adds the parts of the gradient that depend on the totals alone. */
  void completeGradient(double[] totals, double[] gradient);

  /** Returns a pass for the same term's curvature. */
  NoiseCurvature newCurvature();
}
