package org.plumbline.core.objective;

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
  private static final double[] BY_LAYER = {};

  /** No noise. */
  public static final WeightNoise NONE = new WeightNoise(0, 0, 0, BY_LAYER);

  private final double hiddenSigma;
  private final double outputSigma;
  private final double relativeSigma;
  private final double[] sigmas;

  private WeightNoise(
      double hiddenSigma, double outputSigma, double relativeSigma, double[] sigmas) {
    this.hiddenSigma = hiddenSigma;
    this.outputSigma = outputSigma;
    this.relativeSigma = relativeSigma;
    this.sigmas = sigmas;
  }

  /** Returns noise w + σ r with r of variance 1. */
  public static WeightNoise additive(double sigma) {
    return perLayer(Require.nonNegative("sigma", sigma), sigma);
  }

  /** Returns additive noise with one σ for the hidden layer's weights and one for the outputs'. */
  public static WeightNoise perLayer(double hiddenSigma, double outputSigma) {
    return new WeightNoise(
        Require.nonNegative("the hidden layer's sigma", hiddenSigma),
        Require.nonNegative("the output layer's sigma", outputSigma),
        0,
        BY_LAYER);
  }

  /** Returns noise w (1 + σ r) with r of variance 1, so that σ_k = σ |w_k| (eq. 16). */
  public static WeightNoise multiplicative(double sigma) {
    return new WeightNoise(0, 0, Require.nonNegative("sigma", sigma), BY_LAYER);
  }

  /** Returns additive noise with a σ for each weight. A weight whose σ is 0 is not noisy. */
  public static WeightNoise perWeight(double[] sigmas) {
    Require.atLeast("the number of sigmas", sigmas.length, 1);
    double[] copy = sigmas.clone();
    for (int k = 0; k < copy.length; k++) {
      Require.nonNegative("sigmas[" + k + "]", copy[k]);
    }
    return new WeightNoise(0, 0, 0, copy);
  }

  /** Returns σ_k for the weight at {@code index}, whose value is {@code weight}. */
  public double sigma(Network network, int index, double weight) {
    if (sigmas.length > 0) {
      requireFit(network);
      return sigmas[index];
    }
    double additive = index < network.hiddenWeightCount() ? hiddenSigma : outputSigma;
    return additive + relativeSigma * Math.abs(weight);
  }

  /** Returns whether this is the same as no noise at all. */
  public boolean isNone() {
    return isPerLayer() && hiddenSigma == 0 && outputSigma == 0;
  }

  /** Returns whether all the weights of a layer share one σ. */
  boolean isPerLayer() {
    return sigmas.length == 0 && relativeSigma == 0;
  }

  /** Returns Λ_k = σ_k² / 2. */
  double level(Network network, int index, double weight) {
    double sigma = sigma(network, index, weight);
    return sigma * sigma / 2;
  }

  /** Returns d²Λ_k / dw_k², so that dΛ_k / dw_k is this times w_k. */
  double growth() {
    return relativeSigma * relativeSigma;
  }

  void requireFit(Network network) {
    if (sigmas.length > 0) {
      Require.length("sigmas", sigmas, network.weightCount());
    }
  }
}
