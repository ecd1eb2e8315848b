package com.example.consumer;

import org.plumbline.core.Seeds;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.WeightNoise;
import org.plumbline.core.optimize.Bpq;
import org.plumbline.core.optimize.StoppingRule;

/** Learns sin x on [-3, 3] with a network that tolerates a little weight noise. */
public final class SineFit {
  private static final Network NETWORK = Network.of(1, 6, 1);

  private final double[] weights;

  /** Trains from a seeded start. */
  public SineFit(long seed) {
    Patterns patterns =
        Patterns.of(61, 1, 1, (p, i) -> p / 10.0 - 3, (p, m) -> Math.sin(p / 10.0 - 3));
    NetworkObjective objective =
        NetworkObjective.of(NETWORK, patterns).withNoise(WeightNoise.additive(0.005));
    double[] start = Seeds.stream(seed).doubles(NETWORK.weightCount(), -0.5, 0.5).toArray();
    weights = Bpq.standard().minimize(objective, start, StoppingRule.DEFAULT).point();
  }

  /** Returns the network's estimate of sin x. */
  public double at(double x) {
    return NETWORK.predict(weights, new double[] {x})[0];
  }
}
