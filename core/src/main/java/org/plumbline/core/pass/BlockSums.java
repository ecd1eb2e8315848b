package org.plumbline.core.pass;

/** What an optimizer asks for at every step, added block by block to the slots of a kernel. */
interface BlockSums {
  /** The slot of twice E, or of dᵀGd for the Gauss-Newton matrix G. */
  int ERROR = 0;

  /** The slot of half of what dᵀHd adds to dᵀGd. */
  int RESIDUAL_CURVATURE = 1;

  /** The slot of the noise term, or of half its curvature. The slots of its own gradient follow. */
  int NOISE = 2;

  int SCALARS = 3;

  /** What to sum over the patterns. */
  enum Job {
    VALUE,
    GRADIENT,
    CURVATURE
  }

  /** Reads the weights and the direction, before the job's first block. */
  void bind(Job job);

  /** Adds the noise term. */
  void addValue(Forward at);

  /** Adds the noise term, and the gradient from {@code slot} on. Returns the first layer's δ. */
  double[][] addGradient(Forward at, int slot);

  /** Adds the parts of the gradient that depend on the totals alone. */
  void complete(double[] totals, double[] gradient);

  /** Adds the parts of the curvature along the direction. */
  void addCurvature(Forward at);
}
