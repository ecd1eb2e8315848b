package org.plumbline.verification.audit.internal;

import static org.ejml.dense.row.CommonOps_DDRM.extract;
import static org.ejml.dense.row.CommonOps_DDRM.insert;
import static org.ejml.dense.row.CommonOps_DDRM.multOuter;
import static org.ejml.dense.row.CommonOps_DDRM.multTransB;
import static org.ejml.dense.row.CommonOps_DDRM.scale;
import static org.ejml.dense.row.CommonOps_DDRM.transpose;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.ejml.data.DMatrixRMaj;
import org.plumbline.core.network.Activation;
import org.plumbline.core.network.OutputKind;

/**
 * A network as matrices, with the whole Jacobian and Hessian of each output's net input.
 *
 * <p>A <em>row</em> r is one output of one pattern. The units' derivatives come from cosh and sinh
 * of the net input, not from the unit's output as in the closed forms.
 */
final class DenseNetwork {
  private final Case at;
  private final int outputs;
  private final int hidden;
  private final int fanIn;
  private final boolean tanhUnits;
  private final boolean linear;
  private final DMatrixRMaj x;
  private final DMatrixRMaj v;
  private final DMatrixRMaj u;
  private final DMatrixRMaj y;
  private final DMatrixRMaj a;

  DenseNetwork(Case at, double[] weights) {
    this.at = at;
    outputs = at.network().outputs();
    hidden = at.network().hidden();
    fanIn = at.network().inputs() + 1;
    tanhUnits = at.network().activation() == Activation.TANH;
    linear = at.network().output() == OutputKind.LINEAR;
    int split = hidden * fanIn;
    DMatrixRMaj w = DMatrixRMaj.wrap(hidden, fanIn, Arrays.copyOf(weights, split));
    v = DMatrixRMaj.wrap(outputs, hidden + 1, Arrays.copyOfRange(weights, split, weights.length));
    x = withOnes(new DMatrixRMaj(at.x()));
    u = multTransB(x, w, null);
    DMatrixRMaj units = u.createLike();
    Arrays.setAll(units.data, k -> unit(u.data[k]));
    y = withOnes(units);
    a = multTransB(y, v, null);
  }

  /** Returns the case with its own outputs as the targets. */
  static Case withoutResiduals(Case at) {
    DenseNetwork net = new DenseNetwork(at, at.weights());
    double[][] targets = new double[at.x().length][net.outputs];
    for (int r = 0; r < net.rows(); r++) {
      targets[r / net.outputs][r % net.outputs] = net.output(r);
    }
    return at.withPatterns(at.x(), targets);
  }

  int rows() {
    return a.getNumElements();
  }

  /** Returns a column with one entry for each row. */
  DMatrixRMaj column(IntToDoubleFunction entry) {
    DMatrixRMaj column = new DMatrixRMaj(rows(), 1);
    Arrays.setAll(column.data, entry);
    return column;
  }

  double output(int r) {
    return linear ? a.data[r] : Math.tanh(a.data[r]);
  }

  /** Returns E from its definition: Σ (F − t)² / 2, or Σ p ln(p / p̂) + q ln(q / q̂). */
  double error() {
    double sum = 0;
    for (int r = 0; r < rows(); r++) {
      double t = target(r);
      double net = a.data[r];
      sum +=
          linear
              ? (net - t) * (net - t) / 2
              : divergence((1 + t) / 2, 2 * net) + divergence((1 - t) / 2, -2 * net);
    }
    return sum;
  }

  /** Returns dE/da. */
  double lossSlope(int r) {
    return output(r) - target(r);
  }

  /** Returns d²E/da². */
  double lossBend(int r) {
    return linear ? 1 : tanhSlope(a.data[r]);
  }

  /** Returns d³E/da³. */
  double lossThird(int r) {
    return linear ? 0 : tanhBend(a.data[r]);
  }

  /** Returns the matrix of da_r/dw_k. */
  DMatrixRMaj jacobian() {
    DMatrixRMaj jacobian = new DMatrixRMaj(rows(), at.weights().length);
    for (int r = 0; r < rows(); r++) {
      int p = r / outputs;
      int m = r % outputs;
      for (int j = 0; j < hidden; j++) {
        double slope = v.get(m, j + 1) * unitSlope(u.get(p, j));
        for (int i = 0; i < fanIn; i++) {
          jacobian.set(r, j * fanIn + i, slope * x.get(p, i));
        }
      }
      extract(y, p, p + 1, 0, hidden + 1, jacobian, r, outputRow(m));
    }
    return jacobian;
  }

  /** Returns the matrix of d²a_r/dw_k dw_l. */
  DMatrixRMaj netInputHessian(int r) {
    int p = r / outputs;
    int m = r % outputs;
    DMatrixRMaj input = transpose(extract(x, p, p + 1, 0, fanIn), null);
    DMatrixRMaj hessian = new DMatrixRMaj(at.weights().length, at.weights().length);
    for (int j = 0; j < hidden; j++) {
      DMatrixRMaj block = multOuter(input, null);
      scale(v.get(m, j + 1) * unitBend(u.get(p, j)), block);
      insert(block, hessian, j * fanIn, j * fanIn);
      DMatrixRMaj mixed = input.copy();
      scale(unitSlope(u.get(p, j)), mixed);
      insert(mixed, hessian, j * fanIn, outputRow(m) + j + 1);
      insert(transpose(mixed, null), hessian, outputRow(m) + j + 1, j * fanIn);
    }
    return hessian;
  }

  /** Returns X Xᵀ, where each row of X is a 1 and a pattern's inputs. */
  DMatrixRMaj inputProducts() {
    return multOuter(x, null);
  }

  private int outputRow(int m) {
    return hidden * fanIn + m * (hidden + 1);
  }

  private double target(int r) {
    return at.targets()[r / outputs][r % outputs];
  }

  // The logistic function is (1 + tanh(u / 2)) / 2.
  private double unit(double net) {
    return tanhUnits ? Math.tanh(net) : (1 + Math.tanh(net / 2)) / 2;
  }

  private double unitSlope(double net) {
    return tanhUnits ? tanhSlope(net) : tanhSlope(net / 2) / 4;
  }

  private double unitBend(double net) {
    return tanhUnits ? tanhBend(net) : tanhBend(net / 2) / 8;
  }

  private static double tanhSlope(double net) {
    double cosh = Math.cosh(net);
    return 1 / (cosh * cosh);
  }

  private static double tanhBend(double net) {
    return -2 * Math.sinh(net) / Math.cosh(net) * tanhSlope(net);
  }

  /** Returns p ln(p / p̂) for p̂ = 1 / (1 + exp(−logit)). */
  private static double divergence(double p, double logit) {
    return p == 0 ? 0 : p * (Math.log(p) + Math.log1p(Math.exp(-logit)));
  }

  private static DMatrixRMaj withOnes(DMatrixRMaj matrix) {
    DMatrixRMaj wider = new DMatrixRMaj(matrix.numRows, matrix.numCols + 1);
    wider.fill(1);
    insert(matrix, wider, 0, 1);
    return wider;
  }
}
