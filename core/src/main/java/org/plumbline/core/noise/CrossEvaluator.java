package org.plumbline.core.noise;

import java.util.Arrays;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.network.Patterns;
import org.plumbline.core.objective.Evaluator;

/**
 * Evaluates {@link CrossError}.
 *
 * <p>Back-propagation is linear in the residuals, so those of all tips are summed and sent back
 * once; each tip adds only a correction for the one unit that it moves. Both activations are affine
 * in q = 1 / (1 + exp(-k u)), and exp(-k (u ± z x)) is a product of two known exponentials, so a
 * tip needs no new one.
 */
final class CrossEvaluator implements Evaluator {
  /** Two exponentials with arguments below this cannot overflow when multiplied. */
  private static final double SAFE_EXPONENT = 350;

  private final Network network;
  private final Patterns patterns;
  private final double z;

  /** k: tanh u = 2 q - 1 with k = 2, and the logistic function is q with k = 1. */
  private final double gain;

  private final double[] input;
  private final double[] inputFactor;
  private final double[] exponent;
  private final double[] decay;
  private final double[] unit;
  private final double[] slope;
  private final double[] unitCorrection;
  private final double[] net;
  private final double[] target;
  private final double[] targetTerm;
  private final double[] residualSum;
  private double lossSum;

  CrossEvaluator(Network network, Patterns patterns, double z) {
    this.network = network;
    this.patterns = patterns;
    this.z = z;
    gain = network.activation() == Activation.TANH ? 2 : 1;
    input = new double[network.inputs() + 1];
    inputFactor = new double[input.length];
    exponent = new double[network.hidden()];
    decay = new double[network.hidden()];
    unit = new double[network.hidden()];
    slope = new double[network.hidden()];
    unitCorrection = new double[network.hidden()];
    net = new double[network.outputs()];
    target = new double[network.outputs()];
    targetTerm = new double[network.outputs()];
    residualSum = new double[network.outputs()];
  }

  @Override
  public double valueAndGradient(double[] point, double[] gradient) {
    Require.finite("weights", point, network.weightCount());
    Arrays.fill(Require.length("gradient", gradient, point.length), 0);
    double total = 0;
    for (int p = 0; p < patterns.count(); p++) {
      forward(point, p);
      for (int j = 0; j < unit.length; j++) {
        moveHiddenUnit(point, j, gradient);
      }
      for (int m = 0; m < net.length; m++) {
        moveOutputUnit(m);
      }
      backward(point, gradient);
      total += lossSum;
    }
    double tips = 2.0 * point.length;
    for (int k = 0; k < gradient.length; k++) {
      gradient[k] /= tips;
    }
    return total / tips;
  }

  private void forward(double[] weights, int pattern) {
    for (int i = 0; i < input.length; i++) {
      input[i] = i == 0 ? 1 : patterns.input(pattern, i - 1);
      inputFactor[i] = StrictMath.exp(-gain * z * input[i]);
    }
    for (int j = 0; j < unit.length; j++) {
      double u = 0;
      for (int i = 0; i < input.length; i++) {
        u += weights[network.hiddenRow(j) + i] * input[i];
      }
      exponent[j] = -gain * u;
      decay[j] = StrictMath.exp(exponent[j]);
      double q = 1 / (1 + decay[j]);
      unit[j] = gain * q - (gain - 1);
      slope[j] = gain * gain * q * (1 - q);
      unitCorrection[j] = 0;
    }
    for (int m = 0; m < net.length; m++) {
      int row = network.outputRow(m);
      net[m] = weights[row];
      for (int j = 0; j < unit.length; j++) {
        net[m] += weights[row + 1 + j] * unit[j];
      }
      target[m] = patterns.target(pattern, m);
      if (network.output() == OutputKind.TANH) {
        targetTerm[m] = xLogX((1 + target[m]) / 2) + xLogX((1 - target[m]) / 2);
      }
      residualSum[m] = 0;
    }
    lossSum = 0;
  }

  /** Visits the tips of the weights into hidden unit j. */
  private void moveHiddenUnit(double[] weights, int j, double[] gradient) {
    for (int i = 0; i < input.length; i++) {
      double shift = gain * z * input[i];
      boolean safe = Math.abs(exponent[j]) < SAFE_EXPONENT && Math.abs(shift) < SAFE_EXPONENT;
      double up = safe ? decay[j] * inputFactor[i] : StrictMath.exp(exponent[j] - shift);
      double down = safe ? decay[j] / inputFactor[i] : StrictMath.exp(exponent[j] + shift);
      hiddenTip(weights, j, 1 / (1 + up), gradient);
      hiddenTip(weights, j, 1 / (1 + down), gradient);
    }
  }

  private void hiddenTip(double[] weights, int j, double q, double[] gradient) {
    double change = gain * q - (gain - 1) - unit[j];
    double signal = 0;
    for (int m = 0; m < net.length; m++) {
      int outgoing = network.outputRow(m) + 1 + j;
      double residual = visit(m, net[m] + weights[outgoing] * change, 1);
      gradient[outgoing] += residual * change;
      signal += residual * weights[outgoing];
    }
    unitCorrection[j] += (gain * gain * q * (1 - q) - slope[j]) * signal;
  }

  /**
   * Visits the tips of the weights into output m, and those of the others, which leave it alone.
   */
  private void moveOutputUnit(int m) {
    visit(m, net[m] + z, 1);
    visit(m, net[m] - z, 1);
    for (int j = 0; j < unit.length; j++) {
      double difference = visit(m, net[m] + z * unit[j], 1) - visit(m, net[m] - z * unit[j], 1);
      unitCorrection[j] += slope[j] * z * difference;
    }
    if (net.length > 1) {
      visit(m, net[m], 2.0 * (net.length - 1) * (unit.length + 1));
    }
  }

  /** Counts output m at the net input a for the given number of tips, and returns dE/da. */
  private double visit(int m, double a, double tips) {
    boolean linear = network.output() == OutputKind.LINEAR;
    double residual = (linear ? a : StrictMath.tanh(a)) - target[m];
    lossSum += tips * (linear ? residual * residual / 2 : relativeEntropy(m, a));
    residualSum[m] += tips * residual;
    return residual;
  }

  private void backward(double[] weights, double[] gradient) {
    for (int m = 0; m < net.length; m++) {
      gradient[network.outputRow(m)] += residualSum[m];
    }
    for (int j = 0; j < unit.length; j++) {
      double signal = 0;
      for (int m = 0; m < net.length; m++) {
        int outgoing = network.outputRow(m) + 1 + j;
        gradient[outgoing] += residualSum[m] * unit[j];
        signal += residualSum[m] * weights[outgoing];
      }
      double delta = slope[j] * signal + unitCorrection[j];
      for (int i = 0; i < input.length; i++) {
        gradient[network.hiddenRow(j) + i] += delta * input[i];
      }
    }
  }

  private double relativeEntropy(int m, double a) {
    double size = Math.abs(a);
    return targetTerm[m] + (size - target[m] * a) + StrictMath.log1p(StrictMath.exp(-2 * size));
  }

  private static double xLogX(double x) {
    return x == 0 ? 0 : x * StrictMath.log(x);
  }
}
