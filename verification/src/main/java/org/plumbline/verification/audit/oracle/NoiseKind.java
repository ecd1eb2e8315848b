package org.plumbline.verification.audit.oracle;

/** How the standard deviation of a weight's noise depends on the weight. */
public enum NoiseKind {
  NO_NOISE,
  ADDITIVE,
  PER_LAYER,
  MULTIPLICATIVE,
  PER_WEIGHT;

  /** Returns how many standard deviations describe such noise on a network. */
  public int sigmaCount(Topology network) {
    return switch (this) {
      case NO_NOISE -> 0;
      case ADDITIVE, MULTIPLICATIVE -> 1;
      case PER_LAYER -> network.layers();
      case PER_WEIGHT -> network.weightCount();
    };
  }
}
