package org.plumbline.core.objective;

import java.util.Arrays;
import org.plumbline.core.kernel.internal.Kernel;
import org.plumbline.core.kernel.internal.SmallKernel;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.internal.Block;

/**
 * The forward pass over one block, and the rows that it leaves for the other passes. Every row is
 * zero in the padding.
 *
 * <pre>y_j = s(Σ_i W_ji x_i)     a_m = Σ_j V_mj y_j     F_m = a_m or tanh a_m</pre>
 */
final class Activity {
  /** y_0 = 1, then each y_j. */
  final double[][] layer;

  /** Each y_j: {@link #layer} without its bias row. */
  final double[][] units;

  /** F_m. */
  final double[][] outputs;

  /** e_m = F_m - t_m, which is dE/da_m for both kinds of output. */
  final double[][] residuals;

  /** c_m = d²E/da_m²: 1 for linear outputs and 1 - F² for tanh. */
  final double[][] gains;

  Block block;
  int width;

  /** For tanh outputs, the block's relative entropy. */
  private double entropy;

  private final boolean hasError;

  Activity(Workspace space, Block initial, boolean hasError) {
    this.hasError = hasError;
    block = initial;
    units = space.rows(space.hidden);
    layer = new double[space.hidden + 1][];
    System.arraycopy(units, 0, layer, 1, space.hidden);
    outputs = space.rows(space.outputs);
    residuals = space.rows(space.outputs);
    gains = space.linear ? new double[space.outputs][] : space.rows(space.outputs);
    point(space, initial);
  }

  private void point(Workspace space, Block next) {
    block = next;
    layer[0] = next.inputs[0];
    if (space.linear) {
      Arrays.fill(gains, next.inputs[0]);
    }
  }

  /** Runs the block through the network. Without E in the objective, the residuals stay 0. */
  void forward(Workspace space, Block next) {
    if (next != block) {
      point(space, next);
    }
    Kernel kernel = space.kernel;
    width = kernel.width(block.count());
    kernel.multiply(space.weights, 0, block.inputs, units, width);
    kernel.activate(space.activation, units, width);
    if (space.activation == Activation.LOGISTIC) {
      for (double[] unit : units) {
        clearPadding(unit);
      }
    }
    kernel.multiply(space.weights, space.network.hiddenWeightCount(), layer, outputs, width);
    if (!space.linear) {
      squashOutputs(kernel);
    }
    if (hasError) {
      for (int m = 0; m < outputs.length; m++) {
        Rows.subtract(outputs[m], block.targets[m], residuals[m], width);
      }
    }
  }

  /** Takes the block's rows from a kernel that has run it. */
  void copy(Workspace space, Block next, SmallKernel source) {
    point(space, next);
    width = space.kernel.width(block.count());
    source.copyRows(units, outputs[0], residuals[0]);
  }

  /**
   * Turns a into tanh a, and sums the relative entropy in a form that is safe at saturation:
   *
   * <pre>|a| - t a + ln(1 + exp(-2 |a|)) - the target's own entropy</pre>
   */
  private void squashOutputs(Kernel kernel) {
    entropy = hasError ? -block.targetEntropy() : 0;
    for (int m = 0; m < outputs.length; m++) {
      for (int p = 0; p < width; p++) {
        gains[m][p] = -2 * Math.abs(outputs[m][p]);
      }
    }
    kernel.activate(Activation.LOGISTIC, gains, width);
    for (int m = 0; m < outputs.length; m++) {
      double[] net = outputs[m];
      double[] targets = block.targets[m];
      double[] tails = gains[m];
      // One logarithm a block: Σ ln(1 + q) = ln(1 + excess), with excess = Π (1 + q) - 1.
      double excess = 0;
      double straight = 0;
      for (int p = 0; p < block.count(); p++) {
        double q = tails[p] / (1 - tails[p]);
        excess = excess * (1 + q) + q;
        straight += Math.abs(net[p]) - targets[p] * net[p];
        gains[m][p] = 4 * tails[p] * (1 - tails[p]);
      }
      entropy += straight + StrictMath.log1p(excess);
      clearPadding(gains[m]);
    }
    kernel.activate(Activation.TANH, outputs, width);
  }

  private void clearPadding(double[] row) {
    for (int p = block.count(); p < width; p++) {
      row[p] = 0;
    }
  }

  /** Adds twice the block's E. */
  void addError(Workspace space, Sums sums) {
    if (space.linear) {
      for (double[] residual : residuals) {
        sums.addDot(Sums.ERROR, residual, residual, width);
      }
    } else if (hasError) {
      sums.add(Sums.ERROR, 2 * entropy);
    }
  }
}
