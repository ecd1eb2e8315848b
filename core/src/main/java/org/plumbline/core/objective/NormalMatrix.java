package org.plumbline.core.objective;

import java.util.Arrays;

/**
 * The Gauss-Newton matrix G = Σ_m c_m (∇a_m)(∇a_m)ᵀ, built block by block so that the whole
 * Jacobian is never held. ∇a_m is x_i s'_j V_mj for W_ji, y_j for V_mj, and 0 for other outputs.
 */
final class NormalMatrix {
  /** The rows of G that are summed at once: the height of the kernel's tile. */
  private static final int PANEL = 4;

  private final Workspace space;
  private final int hiddenWeights;

  /** The number of weights that one output depends on. */
  private final int size;

  /** √c_m ∇a_m for those weights, then rows of zeros that fill the last panel. */
  private final double[][] jacobian;

  private final double[][] panel = new double[PANEL][];
  private final double[] rootGain;
  private final double[] unitSignal;
  private final double[] laneSums;
  private final double[] panelSums;

  NormalMatrix(Workspace space) {
    this.space = space;
    hiddenWeights = space.network.hiddenWeightCount();
    size = hiddenWeights + space.hidden + 1;
    jacobian = space.rows(size + PANEL);
    rootGain = space.row();
    unitSignal = space.row();
    panelSums = new double[PANEL * (size + PANEL)];
    laneSums = space.kernel.newSums(panelSums.length);
  }

  /** Adds one block to the lower triangle. */
  void add(Activity activity, double[] matrix) {
    for (int m = 0; m < space.outputs; m++) {
      fillJacobian(activity, m);
      for (int first = 0; first < size; first += PANEL) {
        int columns = first + PANEL;
        System.arraycopy(jacobian, first, panel, 0, PANEL);
        space.kernel.addProducts(panel, jacobian, columns, activity.width, laneSums, 0);
        Arrays.fill(panelSums, 0, PANEL * columns, 0);
        space.kernel.fold(laneSums, PANEL * columns, panelSums);
        for (int row = first; row < Math.min(size, columns); row++) {
          addRow(m, row, (row - first) * columns, matrix);
        }
      }
    }
  }

  private void fillJacobian(Activity activity, int output) {
    int width = activity.width;
    double[][] inputs = activity.block.inputs;
    for (int p = 0; p < width; p++) {
      rootGain[p] = Math.sqrt(activity.gains[output][p]);
    }
    for (int j = 0; j < space.hidden; j++) {
      double weight = space.weights[space.outputWeight(output, j)];
      space.kernel.backpropagate(
          space.activation, activity.units[j], rootGain, weight, unitSignal, width);
      for (int i = 0; i < inputs.length; i++) {
        Rows.multiply(unitSignal, inputs[i], jacobian[j * inputs.length + i], width);
      }
    }
    for (int j = 0; j <= space.hidden; j++) {
      Rows.multiply(rootGain, activity.layer[j], jacobian[hiddenWeights + j], width);
    }
  }

  private void addRow(int output, int row, int from, double[] matrix) {
    int shift = output * (space.hidden + 1);
    int at = (row < hiddenWeights ? row : row + shift) * space.weights.length;
    for (int column = 0; column < Math.min(row + 1, hiddenWeights); column++) {
      matrix[at + column] += panelSums[from + column];
    }
    for (int column = hiddenWeights; column <= row; column++) {
      matrix[at + column + shift] += panelSums[from + column];
    }
  }

  /** Copies the lower triangle to the upper. */
  void mirror(double[] matrix) {
    int n = space.weights.length;
    for (int row = 1; row < n; row++) {
      for (int column = 0; column < row; column++) {
        matrix[column * n + row] = matrix[row * n + column];
      }
    }
  }
}
