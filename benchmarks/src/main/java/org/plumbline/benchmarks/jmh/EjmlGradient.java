package org.plumbline.benchmarks.jmh;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.Patterns;

/**
 * E and its gradient for tanh units and linear outputs, on EJML's matrix products. A column is a
 * pattern, so that its inner loops are long, and every matrix is allocated once.
 */
final class EjmlGradient {
  private final Network network;
  private final DMatrixRMaj targets;

  /** For each layer: its inputs under a row of ones, its weights, their gradient, and its δ. */
  private final DMatrixRMaj[] inputs;

  private final DMatrixRMaj[] weights;
  private final DMatrixRMaj[] gradients;
  private final DMatrixRMaj[] deltas;
  private final DMatrixRMaj signals = new DMatrixRMaj(1, 1);

  EjmlGradient(Network network, Patterns patterns) {
    this.network = network;
    int count = patterns.count();
    inputs = eachLayer(l -> new DMatrixRMaj(network.fanIn(l) + 1, count));
    weights = eachLayer(l -> new DMatrixRMaj(network.units(l), network.fanIn(l) + 1));
    gradients = eachLayer(l -> weights[l].createLike());
    deltas = eachLayer(l -> new DMatrixRMaj(network.units(l), count));
    targets = new DMatrixRMaj(network.outputs(), count);
    for (DMatrixRMaj layer : inputs) {
      Arrays.fill(layer.data, 0, count, 1);
    }
    for (int p = 0; p < count; p++) {
      for (int i = 0; i < network.inputs(); i++) {
        inputs[0].set(i + 1, p, patterns.input(p, i));
      }
      for (int m = 0; m < network.outputs(); m++) {
        targets.set(m, p, patterns.target(p, m));
      }
    }
  }

  private DMatrixRMaj[] eachLayer(IntFunction<DMatrixRMaj> matrix) {
    return IntStream.range(0, network.layerCount()).mapToObj(matrix).toArray(DMatrixRMaj[]::new);
  }

  double valueAndGradient(double[] point, double[] gradient) {
    int last = deltas.length - 1;
    int biasRow = targets.numCols;
    for (int l = 0; l <= last; l++) {
      System.arraycopy(point, network.offset(l), weights[l].data, 0, weights[l].data.length);
      CommonOps_DDRM.mult(weights[l], inputs[l], deltas[l]);
      for (int k = 0; l < last && k < deltas[l].data.length; k++) {
        inputs[l + 1].data[biasRow + k] = Math.tanh(deltas[l].data[k]);
      }
    }
    CommonOps_DDRM.subtractEquals(deltas[last], targets);
    for (int l = last; l >= 0; l--) {
      CommonOps_DDRM.multTransB(deltas[l], inputs[l], gradients[l]);
      System.arraycopy(gradients[l].data, 0, gradient, network.offset(l), gradients[l].data.length);
      if (l > 0) {
        CommonOps_DDRM.multTransA(weights[l], deltas[l], signals);
        for (int k = 0; k < deltas[l - 1].data.length; k++) {
          double y = inputs[l].data[biasRow + k];
          deltas[l - 1].data[k] = (1 - y * y) * signals.data[biasRow + k];
        }
      }
    }
    double squares = 0;
    for (double residual : deltas[last].data) {
      squares += residual * residual;
    }
    return squares / 2;
  }
}
