package org.plumbline.core.noise;

import java.util.function.DoubleSupplier;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/** Symmetric distributions of mean 0 and variance 1, to be scaled by sigma. */
public enum NoiseDistribution {
  /** The standard normal distribution. */
  GAUSSIAN,
  /** Uniform on [-√3, √3], as the error of rounding is. */
  UNIFORM,
  /** -1 or +1, equally often. */
  TWO_POINT;

  private static final double SQRT_3 = Math.sqrt(3);

  /** Returns a source of independent draws that consumes {@code random}. */
  public DoubleSupplier sampler(UniformRandomProvider random) {
    return switch (this) {
      case GAUSSIAN -> ZigguratSampler.NormalizedGaussian.of(random)::sample;
      case UNIFORM -> () -> SQRT_3 * (2 * random.nextDouble() - 1);
      case TWO_POINT -> () -> random.nextBoolean() ? 1 : -1;
    };
  }
}
