package org.plumbline.verification.audit.oracle;

import java.util.Arrays;
import org.plumbline.core.noise.NoiseDistribution;

/**
 * Weight noise as the oracles describe it. Its term in the objective is Σ σ_k² GN_kk / 2.
 *
 * @param sigmas as many as {@link NoiseKind#sigmaCount} says
 * @param distribution what Monte Carlo draws from; no closed form depends on it
 */
public record NoiseLevels(NoiseKind kind, double[] sigmas, NoiseDistribution distribution) {
  /** No noise. */
  public static final NoiseLevels NONE = of(NoiseKind.NO_NOISE);

  /** The noise whose term is R itself, since σ² / 2 = 1. */
  public static final NoiseLevels R = of(NoiseKind.ADDITIVE, Math.sqrt(2));

  /** The noise whose term is M itself. */
  public static final NoiseLevels M = of(NoiseKind.MULTIPLICATIVE, Math.sqrt(2));

  /** Returns Gaussian noise. */
  public static NoiseLevels of(NoiseKind kind, double... sigmas) {
    return new NoiseLevels(kind, sigmas, NoiseDistribution.GAUSSIAN);
  }

  /** Returns the standard deviation of weight k, which multiplicative noise scales by |w_k|. */
  public double sigma(Topology network, int k) {
    return switch (kind) {
      case NO_NOISE -> 0;
      case ADDITIVE, MULTIPLICATIVE -> sigmas[0];
      case PER_LAYER -> sigmas[network.layerOf(k)];
      case PER_WEIGHT -> sigmas[k];
    };
  }

  @Override
  public String toString() {
    return kind + " " + distribution + " " + Arrays.toString(sigmas);
  }
}
