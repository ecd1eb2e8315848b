package org.plumbline.core.objective;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.Network;

/**
 * Independent zero-mean noise on the weights, and the term that it adds to an objective:
 *
 * <pre>Σ_k (σ_k² / 2) G_kk</pre>
 *
 * <p>G is the error's Gauss-Newton matrix and σ_k the standard deviation of weight k, in the
 * weights' own units. With one σ for all, the term is α R with α = σ² / 2 and R = tr G (Ruiz de
 * Angulo and Torras, "Averaging over networks", eq. 24 and 32 to 34).
 */
public final class WeightNoise {
  /** What each entry of the additive σ belongs to. */
  private enum Scope {
    NETWORK,
    LAYER,
    WEIGHT
  }

  /** No noise. */
  public static final WeightNoise NONE = additive(0);

  private final Scope scope;
  private final double[] sigmas;
  private final double relativeSigma;
  private final boolean none;

  private WeightNoise(Scope scope, double[] sigmas, double relativeSigma) {
    this.scope = scope;
    this.sigmas = sigmas.clone();
    this.relativeSigma = relativeSigma;
    Require.atLeast("the number of sigmas", sigmas.length, 1);
    for (int k = 0; k < sigmas.length; k++) {
      Require.nonNegative(scope == Scope.NETWORK ? "sigma" : "sigmas[" + k + "]", this.sigmas[k]);
    }
    none = relativeSigma == 0 && Arrays.stream(this.sigmas).allMatch(sigma -> sigma == 0);
  }

  /** Returns noise w + σ r with r of variance 1. */
  public static WeightNoise additive(double sigma) {
    return new WeightNoise(Scope.NETWORK, new double[] {sigma}, 0);
  }

  /** Returns additive noise with a σ for each layer of weights, the outputs' last. */
  public static WeightNoise perLayer(double... sigmas) {
    return new WeightNoise(Scope.LAYER, sigmas, 0);
  }

  /** Returns noise w (1 + σ r) with r of variance 1, so that σ_k = σ |w_k| (eq. 16). */
  public static WeightNoise multiplicative(double sigma) {
    return new WeightNoise(Scope.NETWORK, new double[1], Require.nonNegative("sigma", sigma));
  }

  /** Returns additive noise with a σ for each weight. A weight whose σ is 0 is not noisy. */
  public static WeightNoise perWeight(double[] sigmas) {
    return new WeightNoise(Scope.WEIGHT, sigmas, 0);
  }

  /** Returns σ_k for the weight at {@code index}, whose value is {@code weight}. */
  public double sigma(Network network, int index, double weight) {
    requireFit(network);
    int entry =
        switch (scope) {
          case NETWORK -> 0;
          case LAYER -> network.layerOf(index);
          case WEIGHT -> index;
        };
    return sigmas[entry] + relativeSigma * Math.abs(weight);
  }

  public boolean isNone() {
    return none;
  }

  /** Returns half the additive variance, for each weight if they may differ, or for each layer. */
  double[] levels(Network network) {
    int count = scope == Scope.WEIGHT ? sigmas.length : network.layerCount();
    IntStream entries = IntStream.range(0, count).map(k -> scope == Scope.NETWORK ? 0 : k);
    return entries.mapToDouble(k -> sigmas[k] * sigmas[k] / 2).toArray();
  }

  /** Returns the second derivative of σ_k² / 2 in w_k. */
  double growth() {
    return relativeSigma * relativeSigma;
  }

  void requireFit(Network network) {
    if (scope == Scope.WEIGHT) {
      Require.length("sigmas", sigmas, network.weightCount());
    } else if (scope == Scope.LAYER) {
      Require.length("the layers' sigmas", sigmas, network.layerCount());
    }
  }
}
