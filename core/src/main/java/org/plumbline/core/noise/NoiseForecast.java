package org.plumbline.core.noise;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputDerivatives;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.WeightNoise;

/**
 * The closed form of each output's squared error under weight noise:
 *
 * <pre>⟨(F - t)²⟩ ≈ (F - t + Σ σₖ² Fₖₖ / 2)² + Σ σₖ² Fₖ²</pre>
 *
 * <p>Fₖ and Fₖₖ are the first and second derivatives in weight k. This is eq. 27 of Ruiz de Angulo
 * and Torras without its term in the fourth moment: it is off by O(σ⁴) and never negative. The last
 * sum, the output's variance, is what the regularizer lowers.
 *
 * @param meanSquares for each output, the mean of this over the patterns
 * @param unitVariances for each hidden unit, layer by layer, the part of the mean variance, summed
 *     over outputs, that comes from the weights into it and out of it
 */
public record NoiseForecast(List<Double> meanSquares, List<Double> unitVariances) {
  /** Computes the forecast in one pass over the patterns. */
  public static NoiseForecast of(
      Network network, Patterns patterns, double[] weights, WeightNoise noise) {
    Require.finite("weights", weights, network.weightCount());
    patterns.requireShape(network.inputs(), network.outputs());
    double[] variances = new double[weights.length];
    Arrays.setAll(variances, k -> Math.pow(noise.sigma(network, k, weights[k]), 2));
    double[] squares = new double[network.outputs()];
    double[] shares = new double[weights.length];
    for (int p = 0; p < patterns.count(); p++) {
      OutputDerivatives f = network.derivatives(weights, patterns.inputRow(p));
      for (int m = 0; m < squares.length; m++) {
        double bias = f.values()[m] - patterns.target(p, m);
        double variance = 0;
        for (int k = 0; k < weights.length; k++) {
          double share = variances[k] * f.first()[m][k] * f.first()[m][k];
          bias += variances[k] * f.second()[m][k] / 2;
          variance += share;
          shares[k] += share;
        }
        squares[m] += bias * bias + variance;
      }
    }
    List<Double> units = new ArrayList<>();
    for (int l = 0; l < network.layerCount() - 1; l++) {
      for (int j = 0; j < network.units(l); j++) {
        double sum = Arrays.stream(shares, network.row(l, j), network.row(l, j + 1)).sum();
        for (int above = 0; above < network.units(l + 1); above++) {
          sum += shares[network.row(l + 1, above) + 1 + j];
        }
        units.add(sum / patterns.count());
      }
    }
    return new NoiseForecast(
        Arrays.stream(squares).mapToObj(sum -> sum / patterns.count()).toList(),
        List.copyOf(units));
  }
}
