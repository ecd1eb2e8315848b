package org.plumbline.core.objective;

import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.kernel.internal.Kernel;
import org.plumbline.core.kernel.internal.Kernels;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.network.internal.Block;

/** What one thread's passes share: the sizes, the kernel, and the point and direction in use. */
final class Workspace {
  final Network network;
  final Activation activation;
  final int hidden;
  final int outputs;
  final boolean linear;
  final Kernel kernel;
  final double[] weights;
  final double[] direction;
  private final int rowLength;

  Workspace(NetworkObjective objective, int patterns, double[] weights, double[] direction) {
    network = objective.network();
    activation = network.activation();
    hidden = network.hidden();
    outputs = network.outputs();
    linear = network.output() == OutputKind.LINEAR;
    kernel = Kernels.of(patterns <= Kernel.FEW_PATTERNS ? KernelKind.SCALAR : objective.kernel());
    rowLength = Block.rowLength(patterns);
    this.weights = weights;
    this.direction = direction;
  }

  /** Returns new rows of zeros. */
  double[][] rows(int count) {
    return new double[count][rowLength];
  }

  double[] row() {
    return new double[rowLength];
  }

  /** Returns the index of V_mj, where hidden units count from 0 and the bias is unit -1. */
  int outputWeight(int output, int unit) {
    return network.outputRow(output) + 1 + unit;
  }

  /** Writes the V part of a vector, without its biases, with one row for each hidden unit. */
  void transposeOutputLayer(double[] vector, double[] transposed) {
    for (int m = 0; m < outputs; m++) {
      int first = outputWeight(m, 0);
      for (int j = 0; j < hidden; j++) {
        transposed[j * outputs + m] = vector[first + j];
      }
    }
  }
}
