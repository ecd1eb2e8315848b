package org.plumbline.core;

import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.apache.commons.rng.core.source64.XoShiRo256PlusPlus;

/**
 * Random streams that are equal on every JDK.
 *
 * <p>Each task takes its own stream, addressed by a path such as (fold, trial), so that results do
 * not depend on which thread runs it or when.
 */
public final class Seeds {
  private Seeds() {}

  /** Returns the seed at {@code path} below {@code seed}; an empty path returns the seed. */
  public static long derive(long seed, long... path) {
    long derived = seed;
    for (long step : path) {
      derived = new SplitMix64(new SplitMix64(derived).nextLong() + step).nextLong();
    }
    return derived;
  }

  /** Returns a new xoshiro256++ stream for {@link #derive derive(seed, path)}. */
  public static UniformRandomProvider stream(long seed, long... path) {
    SplitMix64 mixer = new SplitMix64(derive(seed, path));
    return new XoShiRo256PlusPlus(
        mixer.nextLong(), mixer.nextLong(), mixer.nextLong(), mixer.nextLong());
  }
}
