package org.plumbline.benchmarks.jmh;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;

/**
 * E and its gradient for tanh units and linear outputs, on EJML's matrix products. A column is a
 * pattern, so that its inner loops are long, and every matrix is allocated once.
 */
final class EjmlGradient {
  private final DMatrixRMaj inputs;
  private final DMatrixRMaj targets;
  private final DMatrixRMaj hiddenWeights;
  private final DMatrixRMaj outputWeights;
  private final DMatrixRMaj hiddenGradient;
  private final DMatrixRMaj outputGradient;
  private final DMatrixRMaj units;
  private final DMatrixRMaj layer;
  private final DMatrixRMaj signals;
  private final DMatrixRMaj residuals;

  EjmlGradient(Network network, Patterns patterns) {
    int count = patterns.count();
    inputs = new DMatrixRMaj(network.inputs() + 1, count);
    targets = new DMatrixRMaj(network.outputs(), count);
    hiddenWeights = new DMatrixRMaj(network.hidden(), network.inputs() + 1);
    outputWeights = new DMatrixRMaj(network.outputs(), network.hidden() + 1);
    hiddenGradient = hiddenWeights.createLike();
    outputGradient = outputWeights.createLike();
    units = new DMatrixRMaj(network.hidden(), count);
    layer = new DMatrixRMaj(network.hidden() + 1, count);
    signals = layer.createLike();
    residuals = targets.createLike();
    for (int p = 0; p < count; p++) {
      inputs.set(0, p, 1);
      layer.set(0, p, 1);
      for (int i = 0; i < network.inputs(); i++) {
        inputs.set(i + 1, p, patterns.input(p, i));
      }
      for (int m = 0; m < network.outputs(); m++) {
        targets.set(m, p, patterns.target(p, m));
      }
    }
  }

  double valueAndGradient(double[] weights, double[] gradient) {
    int split = hiddenWeights.data.length;
    int biasRow = layer.numCols;
    System.arraycopy(weights, 0, hiddenWeights.data, 0, split);
    System.arraycopy(weights, split, outputWeights.data, 0, weights.length - split);
    CommonOps_DDRM.mult(hiddenWeights, inputs, units);
    for (int k = 0; k < units.data.length; k++) {
      layer.data[biasRow + k] = Math.tanh(units.data[k]);
    }
    CommonOps_DDRM.mult(outputWeights, layer, residuals);
    CommonOps_DDRM.subtractEquals(residuals, targets);
    CommonOps_DDRM.multTransA(outputWeights, residuals, signals);
    for (int k = 0; k < units.data.length; k++) {
      double y = layer.data[biasRow + k];
      units.data[k] = (1 - y * y) * signals.data[biasRow + k];
    }
    CommonOps_DDRM.multTransB(units, inputs, hiddenGradient);
    CommonOps_DDRM.multTransB(residuals, layer, outputGradient);
    System.arraycopy(hiddenGradient.data, 0, gradient, 0, split);
    System.arraycopy(outputGradient.data, 0, gradient, split, gradient.length - split);
    double squares = 0;
    for (double residual : residuals.data) {
      squares += residual * residual;
    }
    return squares / 2;
  }
}
