package org.plumbline.core.objective;

import java.util.Arrays;
import org.plumbline.core.network.Activation;

/**
 * The parts of E's exact Hessian H that cost O(N) for a pattern. Below, b_j = Σ_m e_m V_mj, and
 * back(k) is the {@link BackwardPass} of k. Each method adds one block to the slots of a gradient.
 */
final class HessianPasses implements BackwardPass.UnitStep {
  private final Worker worker;
  private final Workspace space;
  private final Activation activation;
  private final BackwardPass backward;
  private final int outputSlot;
  private final double[] transposed;
  private final double[][] b;
  private final double[][] unitRows;
  private final double[][] inputRows;
  private final double[][] outputRows;

  /** A row for the bias and for each hidden unit. */
  private final double[][] layerRows;

  HessianPasses(Worker worker) {
    this.worker = worker;
    space = worker.space;
    activation = space.activation;
    backward = worker.backward;
    outputSlot = worker.gradientSlot + space.network.hiddenWeightCount();
    transposed = new double[backward.transposed.length];
    b = space.rows(space.hidden);
    unitRows = space.rows(space.hidden);
    inputRows = space.rows(space.network.inputs() + 1);
    outputRows = space.rows(space.outputs);
    layerRows = space.rows(space.hidden + 1);
  }

  /**
   * H d, in the notation of {@link DirectionalPass}:
   *
   * <pre>back(c a') +   V_mj: e_m y'_j     W_ji: x_i (s'_j Σ_m e_m B_mj + b_j s''_j u'_j)</pre>
   */
  void addProduct(Activity activity) {
    int width = activity.width;
    DirectionalPass along = worker.directional();
    along.run(activity);
    space.transposeOutputLayer(space.direction, transposed);
    space.kernel.multiply(transposed, 0, activity.residuals, unitRows, width);
    fillB(activity);
    for (int j = 0; j < space.hidden; j++) {
      double[] y = activity.units[j];
      double[] du = along.netChanges[j];
      double[] signal = unitRows[j];
      double[] bj = b[j];
      for (int p = 0; p < width; p++) {
        signal[p] += bj[p] * activation.bend(y[p]) * du[p];
      }

      space.kernel.backpropagate(activation, y, du, 1, layerRows[j + 1], width);
    }
    finish(activity, along.gained);
  }

  /**
   * The diagonal of H (Ruiz de Angulo and Torras, "Averaging over networks", eq. 32):
   *
   * <pre>V_mj: c_m y_j²        W_ji: x_i² (s'_j² Σ_m c_m V_mj² + b_j s''_j)</pre>
   */
  void addDiagonal(Activity activity) {
    int width = activity.width;
    Rows.multiply(backward.transposed, backward.transposed, transposed, transposed.length);
    space.kernel.multiply(transposed, 0, activity.gains, unitRows, width);
    fillB(activity);
    for (int j = 0; j < space.hidden; j++) {
      double[] y = activity.units[j];
      for (int p = 0; p < width; p++) {
        double slope = activation.slope(y[p]);
        unitRows[j][p] = slope * (slope * unitRows[j][p] + b[j][p] * activation.bend(y[p]));
      }
    }
    Rows.square(activity.block.inputs, inputRows, width);
    Rows.square(activity.layer, layerRows, width);
    worker.sums.addProducts(worker.gradientSlot, unitRows, inputRows, width);
    worker.sums.addProducts(outputSlot, activity.gains, layerRows, width);
  }

  /**
   * ∇(tr H) - ∇R, with U_m = P Σ_j V_mj s''_j and s''' = s' ((s''/s')² - 2 s'):
   *
   * <pre>back(c U) +   V_mj: P e_m s''_j        W_ji: x_i P b_j s'''_j</pre>
   */
  void addResidualTraceGradient(Activity activity) {
    int width = activity.width;
    double[] norms = activity.block.norms;
    clearBiasRow(width);
    for (int j = 0; j < space.hidden; j++) {
      double[] y = activity.units[j];
      for (int p = 0; p < width; p++) {
        layerRows[j + 1][p] = norms[p] * activation.slope(y[p]) * activation.bend(y[p]);
      }
    }
    space.kernel.multiply(
        space.weights, space.network.hiddenWeightCount(), layerRows, outputRows, width);
    for (int m = 0; m < space.outputs; m++) {
      Rows.multiply(activity.gains[m], outputRows[m], outputRows[m], width);
    }
    fillB(activity);
    for (int j = 0; j < space.hidden; j++) {
      double[] y = activity.units[j];
      for (int p = 0; p < width; p++) {
        double bend = activation.bend(y[p]);
        unitRows[j][p] = b[j][p] * norms[p] * (bend * bend - 2 * activation.slope(y[p]));
      }
    }
    finish(activity, outputRows);
  }

  private void fillB(Activity activity) {
    space.kernel.multiply(backward.transposed, 0, activity.residuals, b, activity.width);
  }

  /** Adds back(k), s'_j times each unit row to δ_j, and e_m times each layer row to V_mj. */
  private void finish(Activity activity, double[][] k) {
    clearBiasRow(activity.width);
    backward.add(activity, k, this, worker.sums, worker.gradientSlot);
    worker.sums.addProducts(outputSlot, activity.residuals, layerRows, activity.width);
  }

  @Override
  public void write(Activity activity, int unit, double[] signal, double scale, double[] delta) {
    Rows.addScaled(scale, signal, unitRows[unit], activity.width);
    backward.plainStep.write(activity, unit, unitRows[unit], 1, delta);
  }

  private void clearBiasRow(int width) {
    Arrays.fill(layerRows[0], 0, width, 0);
  }
}
