package org.plumbline.core.pass;

import static org.plumbline.core.kernel.internal.Kernel.ONE;
import static org.plumbline.core.kernel.internal.Kernel.ZERO;

import java.util.function.IntConsumer;
import org.plumbline.core.kernel.internal.Kernel;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;

/**
 * The gradient of a {@link NoiseTerm} N. It rides on E's backward pass, to which it adds:
 *
 * <pre>
 * at each hidden unit     extra = s'' ∂N/∂s' + 2 s' y Σ_j Λ_ji H_j     (j in the layer above)
 * at the outputs          the gradient of N through C
 * </pre>
 *
 * <p>For one hidden layer and linear outputs, the extra is the S_j of Ruiz de Angulo and Torras,
 * "Averaging over networks", eq. 33. N also holds weights itself. Those in a hidden layer's δ get
 * their share from one sweep up for each output. Those that appear squared, as in V_mj² or in the
 * level of multiplicative noise, have a slot for the square's factor.
 */
final class NoiseGradient extends Pass {
  final NoiseTerm term;

  /** For each hidden layer, s' ∂N/∂s', and Σ_j Λ_ji H_j, which is ∂N/∂(y²). */
  final double[][][] bySlope;

  final double[][][] bySquare;

  /** The index of the first weight that has a slot for its square. */
  final int firstSquared;

  private final Tangent tangent;

  private final GaussNewtonDiagonal diagonal;

  private final int gradientSlot;
  private final IntConsumer sweepUp = this::sweepUp;

  /** Each hidden layer's scratch rows, and the same after a row for the bias. */
  private final double[][][] scratch;

  private final double[][][] scratchWithBias;
  private final double[][] shiftWithBias;
  private final double[][] levelTransposes;

  /** T_m, half the variance of a_m, whose factor in N is c_m. */
  private final double[][] spreads;

  private final double[][] spread = new double[1][];
  private final double[][] outputScratch;
  private final double[][] signals;
  private final double[] squaredWeights;

  NoiseGradient(Tangent tangent, int gradientSlot) {
    super(tangent);
    this.tangent = tangent;
    this.gradientSlot = gradientSlot;
    term = new NoiseTerm(tangent);
    diagonal = term.diagonal;
    firstSquared = firstSquared(terms);
    bySlope = new double[last][][];
    bySquare = new double[last][][];
    scratch = new double[last][][];
    scratchWithBias = new double[last][][];
    levelTransposes = new double[last][];
    for (int l = 0; l < last; l++) {
      // Rows are reused where their contents are spent, so that more of them stay in the cache.
      bySlope[l] = last == 1 ? diagonal.outgoing.value() : kernel.create(network.units(l));
      bySquare[l] = kernel.create(terms.perLayer() ? 1 : network.units(l));
      scratch[l] =
          last == 1 ? diagonal.backward.deltas[0].value() : kernel.create(network.units(l));
      scratchWithBias[l] = Kernel.withBias(scratch[l]);
      levelTransposes[l] = new double[terms.perLayer() ? 0 : transposes[l + 1][0].length];
    }
    shiftWithBias = Kernel.withBias(diagonal.mean.shift.value());
    spreads = kernel.create(network.outputs());
    outputScratch = kernel.create(network.outputs());
    signals = kernel.create(network.outputs());
    squaredWeights = new double[network.weightCount() - network.offset(last)];
  }

  /** Returns the index from which on each weight has a slot for its square. */
  static int firstSquared(Terms terms) {
    Network network = terms.network();
    return terms.growth() > 0
        ? 0
        : terms.noisy() ? network.hiddenWeightCount() : network.weightCount();
  }

  /** Reads the weights, after they have been bound. */
  void bind() {
    term.bind();
    for (int l = 0; l < last && !terms.perLayer(); l++) {
      transpose(l + 1, term.levels[0], levelTransposes[l]);
    }
    for (int k = 0; k < squaredWeights.length; k++) {
      double v = weights[0][network.offset(last) + k];
      squaredWeights[k] = v * v;
    }
  }

  /** Adds N and its own share of the gradient, and returns the outputs' k. */
  double[][] add() {
    kernel.clear(spreads);
    term.add(sweepUp);
    double[][] outputVariances = term.variances[last].value();
    kernel.add(spreads, 1, outputVariances, ONE);
    if (coupled) {
      kernel.add(spreads, -2, outputVariances, tangent.at.outputs);
    }
    if (last == 1) {
      addOnlyHiddenLayer();
    }
    for (int l = 0; l < last; l++) {
      double[][] above = diagonal.layers[l + 1].value();
      if (terms.perLayer()) {
        kernel.set(bySquare[l], terms.levels()[l + 1], above, ONE);
      } else {
        kernel.multiply(levelTransposes[l], 0, above, bySquare[l]);
      }
    }
    for (int l = 0; l <= last && terms.growth() > 0; l++) {
      double[][] h = diagonal.layers[l].value();
      kernel.set(h, terms.growth() / 2, h, ONE);
      kernel.addProducts(squareSlot(l), h, term.squares[l].value());
    }
    kernel.set(signals, tangent.at.residuals, 1, loss.gainGradient(tangent.at, spreads), ONE, ONE);
    return signals;
  }

  /** Turns {@link #bySlope} into the backward pass's extras, after {@link #add}. */
  void writeExtras() {
    for (int l = 0; l < last; l++) {
      tangent.timesBend(l, bySlope[l], bySlope[l]);
      kernel.add(bySlope[l], 2, bySquare[l], tangent.at.units[l], tangent.slopes[l].value());
      diagonal.backward.extras[l] = bySlope[l];
    }
  }

  private int squareSlot(int layer) {
    return Worker.SCALARS + network.offset(layer) - firstSquared;
  }

  /** Its share of N is Σ_j A_j q_j, with A = Q s'². */
  private void addOnlyHiddenLayer() {
    double[][] q = term.variances[0].value();
    double[][] slopes = tangent.slopes[0].value();
    kernel.set(bySlope[0], 2, q, diagonal.outgoing.value(), slopes);
    kernel.set(scratch[0], 1, q, slopes, slopes);

    MeanWeights mean = diagonal.mean;
    double[][] factors = coupled ? mean.others.value() : tangent.at.gains;
    kernel.addProducts(squareSlot(1), factors, scratchWithBias[0]);
    if (network.output() != OutputKind.LINEAR) {
      kernel.multiply(squaredWeights, 0, scratchWithBias[0], outputScratch);
      kernel.add(spreads, 1, outputScratch, ONE);
    }
    if (coupled) {
      // Half the slope of q in V_m is F_m (V_m - v̄) = F_m (1 - h_m) (V_m - peak) - F_m shift.
      double[][] shift = mean.shift.value();
      kernel.set(shift, -2, scratch[0], shift);
      kernel.set(scratch[0], -2, scratch[0], mean.peak.value());
      kernel.addProducts(gradientSlot + network.offset(1), factors, scratchWithBias[0]);
      kernel.addProducts(gradientSlot + network.offset(1), tangent.at.outputs, shiftWithBias);
      kernel.add(scratch[0], 1, shift, ONE);
      kernel.multiply(weights[0], network.offset(1), scratchWithBias[0], outputScratch);
      kernel.add(spreads, 1, outputScratch, ONE);
    }
  }

  /** Reverses one output's {@link Backward#jacobian}. The scratch rows carry ∂N/∂δ upwards. */
  private void sweepUp(int output) {
    double[][] gain = diagonal.gain.value();
    spread[0] = spreads[output];
    for (int l = 0; l < last; l++) {
      double[][] delta = diagonal.backward.deltas[l].value();
      if (l > 0) {
        int offset = network.offset(l);
        kernel.addProducts(gradientSlot + offset, delta, scratchWithBias[l - 1]);
        kernel.multiply(weights[0], offset, scratchWithBias[l - 1], scratch[l]);
      }
      double[][] q = term.variances[l].value();
      kernel.add(spread, 1, q, diagonal.squares[l].value());
      kernel.set(scratch[l], l > 0 ? scratch[l] : ZERO, 2, gain, q, delta);
      kernel.set(bySlope[l], output > 0 ? bySlope[l] : ZERO, 1, scratch[l], delta, ONE);
      kernel.set(scratch[l], 1, scratch[l], tangent.slopes[l].value());
    }
    kernel.addProducts(
        gradientSlot + network.outputRow(output) + 1, tangent.ones.value(), scratch[last - 1]);
  }

  /** Adds the gradient of the squared weights, whose factors are among the totals. */
  void complete(double[] totals, double[] gradient) {
    for (int k = firstSquared; k < gradient.length; k++) {
      gradient[k] += 2 * weights[0][k] * totals[Worker.SCALARS + k - firstSquared];
    }
  }
}
