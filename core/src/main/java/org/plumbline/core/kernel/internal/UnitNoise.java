package org.plumbline.core.kernel.internal;

/**
 * The arguments that weight noise adds to one hidden unit's backward step. Reused between calls.
 */
public final class UnitNoise {
  /** The row of P_p. */
  public double[] norms = {};

  /** a, the factor of y. */
  public double outputFactor;

  /** b, the factor of P s''. */
  public double hiddenFactor;

  /** Where the step's two sums go. */
  public double[] sums = {};

  /** The first of their two slots. */
  public int slot;
}
