package org.plumbline.benchmarks.tracking.internal;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.statistics.distribution.TDistribution;

/** Student's t. A suite asks for the same few quantiles many times, so they are remembered. */
public final class StudentT {
  private static final int MOST_REMEMBERED = 100_000;
  private static final Map<Quantile, Double> KNOWN = new ConcurrentHashMap<>();

  private record Quantile(int degrees, double tail) {}

  private StudentT() {}

  /** Returns P(T > t). */
  public static double tail(int degrees, double t) {
    return TDistribution.of(degrees).survivalProbability(t);
  }

  /** Returns the t for which P(T > t) is {@code tail}. */
  public static double critical(int degrees, double tail) {
    if (KNOWN.size() > MOST_REMEMBERED) {
      KNOWN.clear();
    }
    return KNOWN.computeIfAbsent(
        new Quantile(degrees, tail),
        key -> TDistribution.of(degrees).inverseSurvivalProbability(tail));
  }
}
