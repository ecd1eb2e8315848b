package org.plumbline.core.noise;

import java.util.Arrays;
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
  /** Two exponentials with arguments below this cannot overflow when multiplied. */
  private static final double SAFE_EXPONENT = 350;

  private final Network network;
  private final Patterns patterns;
  private final double z;

  private CrossError(NetworkObjective error, double z) {
    network = error.network();
    patterns = error.patterns();
    this.z = z;
  }

  /** Returns error(z), summed over the patterns, for a network of the kind that the paper uses. */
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

  @Override
  public int dimension() {
    return network.weightCount();
  }

  @Override
  public Evaluator newEvaluator() {
    return new CrossEvaluator();
  }

  private static double dot(double[] weights, int row, double[] values) {
    double sum = 0;
    for (int i = 0; i < values.length; i++) {
      sum += weights[row + i] * values[i];
    }
    return sum;
  }

  private static double xLogX(double x) {
    return x == 0 ? 0 : x * StrictMath.log(x);
  }

  /**
   * Back-propagation is linear in the residuals, so those of all tips are summed and sent back
   * once; each tip adds only a correction for the one unit that it moves. Both activations are
   * affine in q = 1 / (1 + exp(-k u)), and exp(-k (u ± z x)) is a product of two known
   * exponentials, so a tip needs no new one.
   */
  private final class CrossEvaluator implements Evaluator {
    /** k: tanh u = 2 q - 1 with k = 2, and the logistic function is q with k = 1. */
    private final double gain = network.activation() == Activation.TANH ? 2 : 1;

    // Entry 0 of the inputs and of the units is the constant 1 that a bias multiplies.
    private final double[] input = new double[network.inputs() + 1];
    private final double[] inputFactor = new double[input.length];
    private final double[] unit = new double[network.hidden() + 1];
    private final double[] exponent = new double[unit.length];
    private final double[] decay = new double[unit.length];
    private final double[] slope = new double[unit.length];
    private final double[] unitCorrection = new double[unit.length];
    private final double[] net = new double[network.outputs()];
    private final double[] target = new double[net.length];
    private final double[] targetTerm = new double[net.length];
    private final double[] residualSum = new double[net.length];
    private double lossSum;

    @Override
    public double valueAndGradient(double[] point, double[] gradient) {
      Require.finite("weights", point, network.weightCount());
      Arrays.fill(Require.length("gradient", gradient, point.length), 0);
      double total = 0;
      for (int p = 0; p < patterns.count(); p++) {
        forward(point, p);
        for (int j = 1; j < unit.length; j++) {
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
      unit[0] = 1;
      for (int j = 1; j < unit.length; j++) {
        exponent[j] = -gain * dot(weights, network.hiddenRow(j - 1), input);
        decay[j] = StrictMath.exp(exponent[j]);
        double q = 1 / (1 + decay[j]);
        unit[j] = gain * q - (gain - 1);
        slope[j] = gain * gain * q * (1 - q);
        unitCorrection[j] = 0;
      }
      for (int m = 0; m < net.length; m++) {
        net[m] = dot(weights, network.outputRow(m), unit);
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
        int outgoing = network.outputRow(m) + j;
        double residual = visit(m, net[m] + weights[outgoing] * change, 1);
        gradient[outgoing] += residual * change;
        signal += residual * weights[outgoing];
      }
      unitCorrection[j] += (gain * gain * q * (1 - q) - slope[j]) * signal;
    }

    /** Visits the tips of the weights into output m, and those into the other outputs. */
    private void moveOutputUnit(int m) {
      for (int j = 0; j < unit.length; j++) {
        double difference = visit(m, net[m] + z * unit[j], 1) - visit(m, net[m] - z * unit[j], 1);
        unitCorrection[j] += slope[j] * z * difference;
      }
      if (net.length > 1) {
        visit(m, net[m], 2.0 * (net.length - 1) * unit.length);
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
      for (int j = 0; j < unit.length; j++) {
        double signal = 0;
        for (int m = 0; m < net.length; m++) {
          int outgoing = network.outputRow(m) + j;
          gradient[outgoing] += residualSum[m] * unit[j];
          signal += residualSum[m] * weights[outgoing];
        }
        double delta = slope[j] * signal + unitCorrection[j];
        for (int i = 0; j > 0 && i < input.length; i++) {
          gradient[network.hiddenRow(j - 1) + i] += delta * input[i];
        }
      }
    }

    private double relativeEntropy(int m, double a) {
      double size = Math.abs(a);
      return targetTerm[m] + (size - target[m] * a) + StrictMath.log1p(StrictMath.exp(-2 * size));
    }
  }
}
