package org.plumbline.core.noise;

import java.util.Set;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Objective;

/**
 * The mean error over the 2N tips of a cross around the weights, with its exact gradient.
 *
 * <pre>error(z) = 1 / (2N) Σₖ [E(w + z eₖ) + E(w - z eₖ)]</pre>
 *
 * <p>Moving one weight changes one unit, so a tip costs one update of the o outputs and no pass
 * through the network: a pattern takes O(N o) operations instead of O(N²).
 *
 * <p>Source: Ruiz de Angulo and Torras, "Averaging over networks", eq. 28.
 */
public final class CrossError implements Objective {
  private final NetworkObjective error;
  private final double z;

  private CrossError(NetworkObjective error, double z) {
    this.error = error;
    this.z = z;
  }

  /**
   * Returns error(z), summed over the patterns. With z = 0 it is E.
   *
   * @throws IllegalArgumentException unless the network is one of the paper's: one layer of tanh or
   *     logistic units, with linear or tanh outputs
   */
  public static CrossError of(Network network, Patterns patterns, double z) {
    if (network.hiddenLayers().size() != 1
        || !Set.of(Activation.TANH, Activation.LOGISTIC).contains(network.activation())
        || !Set.of(OutputKind.LINEAR, OutputKind.TANH).contains(network.output())) {
      throw new IllegalArgumentException(
          "error(z) needs one layer of tanh or logistic units and linear or tanh outputs, not "
              + network);
    }
    return new CrossError(NetworkObjective.of(network, patterns), Require.nonNegative("z", z));
  }

  /** Returns z = σ √N, at which the cross has the variance σ² in every weight (eq. 34). */
  public static double armFor(Network network, double sigma) {
    return Require.nonNegative("sigma", sigma) * Math.sqrt(network.weightCount());
  }

  /** Returns σ = z / √N, the inverse of {@link #armFor}. */
  public static double sigmaFor(Network network, double z) {
    return Require.nonNegative("z", z) / Math.sqrt(network.weightCount());
  }

  /** Returns the length of the cross's arms. */
  public double z() {
    return z;
  }

  @Override
  public int dimension() {
    return error.dimension();
  }

  @Override
  public Evaluator newEvaluator() {
    return new CrossEvaluator(error.network(), error.patterns(), z);
  }
}
