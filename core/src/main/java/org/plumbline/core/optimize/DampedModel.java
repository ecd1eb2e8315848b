package org.plumbline.core.optimize;

/** A model A of the Hessian at a run's point, and the solutions of (A + λD²) d = -∇F. */
interface DampedModel {
  /** Builds A at the bound point, and writes its diagonal. */
  void build(double[] diagonal);

  /** Returns the least damping that has an effect, relative to A's diagonal. */
  double leastDamping();

  /** Factors A + λD², and returns whether that is positive definite. */
  boolean factor(double damping, double[] scales);

  /** Writes the step d. */
  void step(double[] step);

  /** Overwrites b with (A + λD²)⁻¹ b. */
  void solve(double[] b);

  /** Writes the change of a step that the same factor asks for, given the run's last trial. */
  void correction(double[] step, double[] correction);

  /** Returns how often to correct a step whose decrease was this share of the model's. */
  int corrections(double gain);
}
