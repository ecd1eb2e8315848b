package org.plumbline.verification.audit.internal;

import org.plumbline.core.network.Activation;
import org.plumbline.core.network.Network;
import org.plumbline.core.network.OutputKind;

/**
 * The plain copy's forward pass for one pattern, in the notation of docs/mathematics.md.
 *
 * <p>Index 0 of the inputs and of the hidden units is the bias: its value is 1, and its derivatives
 * are 0. A leading d marks a derivative along the direction.
 */
final class PlainPattern {
  final Fault fault;
  final int inputs;
  final int hidden;
  final int outputs;
  final double[] weights;
  final double[] direction;
  final double[] x;
  final double[] y;
  final double[] s1;
  final double[] s2;
  final double[] s3;
  final double[] du;
  final double[] f;
  final double[] e;
  final double[] c;
  final double[] c1;
  final double[] c2;
  final double[] da;
  final double[] dda;
  final double error;

  PlainPattern(
      Fault fault,
      Network network,
      double[] weights,
      double[] direction,
      double[] input,
      double[] target) {
    this.fault = fault;
    this.weights = weights;
    this.direction = direction;
    inputs = network.inputs();
    hidden = network.hidden();
    outputs = network.outputs();
    x = new double[inputs + 1];
    x[0] = 1;
    System.arraycopy(input, 0, x, 1, inputs);
    y = new double[hidden + 1];
    s1 = new double[hidden + 1];
    s2 = new double[hidden + 1];
    s3 = new double[hidden + 1];
    du = new double[hidden + 1];
    y[0] = 1;
    for (int j = 1; j <= hidden; j++) {
      hiddenUnit(j, network.activation() == Activation.TANH);
    }
    f = new double[outputs];
    e = new double[outputs];
    c = new double[outputs];
    c1 = new double[outputs];
    c2 = new double[outputs];
    da = new double[outputs];
    dda = new double[outputs];
    double sum = 0;
    for (int m = 0; m < outputs; m++) {
      double a = netInput(m);
      sum +=
          network.output() == OutputKind.LINEAR
              ? linearOutput(m, a, target[m])
              : tanhOutput(m, a, target[m]);
    }
    error = sum;
  }

  /** Returns the index of W_ji. */
  int hiddenIndex(int j, int i) {
    return (j - 1) * (inputs + 1) + i;
  }

  /** Returns the index of V_mj. */
  int outputIndex(int m, int j) {
    return hidden * (inputs + 1) + m * (hidden + 1) + j;
  }

  /** Returns V_mj. */
  double outputWeight(int m, int j) {
    return weights[outputIndex(m, j)];
  }

  /** Returns P_p. */
  double norm() {
    double sum = 0;
    for (int i = 1; i <= inputs; i++) {
      sum += x[i] * x[i];
    }
    return (fault == Fault.P_NOT_SQUARED ? Math.sqrt(sum) : sum)
        + (fault == Fault.P_WITHOUT_ONE ? 0 : 1);
  }

  /** Returns Σ_m k_m V_mj, with V taken from {@code vector}. */
  double sumDown(double[] k, double[] vector, int j) {
    double sum = 0;
    for (int m = 0; m < outputs; m++) {
      sum += k[m] * vector[outputIndex(m, j)];
    }
    return sum;
  }

  /** Returns Σ_m k_m V_mj². */
  double sumOfSquaresDown(double[] k, int j) {
    double sum = 0;
    for (int m = 0; m < outputs; m++) {
      sum += k[m] * outputWeight(m, j) * outputWeight(m, j);
    }
    return sum;
  }

  /** Adds back(k), the backward pass from the signals k at the outputs' net inputs. */
  void addBack(double[] k, double[] sum) {
    for (int j = 0; j <= hidden; j++) {
      for (int m = 0; m < outputs; m++) {
        sum[outputIndex(m, j)] += k[m] * y[j];
      }
    }
    for (int j = 1; j <= hidden; j++) {
      double signal = s1[j] * sumDown(k, weights, j);
      for (int i = fault == Fault.HIDDEN_BIAS_NOT_TRAINED ? 1 : 0; i <= inputs; i++) {
        sum[hiddenIndex(j, i)] += signal * x[i];
      }
    }
  }

  /** Adds signal · x_i to each W_ji. */
  void addToHiddenRow(int j, double signal, double[] sum) {
    for (int i = 0; i <= inputs; i++) {
      sum[hiddenIndex(j, i)] += signal * x[i];
    }
  }

  /** Returns y_j along the direction. */
  Jet unit(int j) {
    return new Jet(y[j], s1[j] * du[j], s2[j] * du[j] * du[j]);
  }

  /** Returns V_mj² g_j along the direction, where g = s1². */
  Jet gain(int m, int j) {
    double third = fault == Fault.R_CURVATURE_WITHOUT_THIRD_DERIVATIVE ? 0 : s3[j];
    Jet slope = new Jet(s1[j], s2[j] * du[j], third * du[j] * du[j]);
    return slope.times(new Jet(outputWeight(m, j), direction[outputIndex(m, j)], 0)).squared();
  }

  /** Returns c_m along the direction. */
  Jet lossBend(int m) {
    return new Jet(c[m], c1[m] * da[m], c2[m] * da[m] * da[m] + c1[m] * dda[m]);
  }

  private void hiddenUnit(int j, boolean tanh) {
    double u = 0;
    for (int i = 0; i <= inputs; i++) {
      u += weights[hiddenIndex(j, i)] * x[i];
      du[j] += direction[hiddenIndex(j, i)] * x[i];
    }
    double value = tanh ? Math.tanh(u) : 1 / (1 + Math.exp(-u));
    y[j] = fault == Fault.SINGLE_PRECISION_ACTIVATION ? (float) value : value;
    s1[j] = slope(asTanh(tanh, Fault.SLOPE_OF_OTHER_ACTIVATION), y[j]);
    s2[j] =
        switch (fault) {
          case BEND_OF_OTHER_ACTIVATION -> slope(!tanh, y[j]) * bendFactor(!tanh, y[j]);
          case BEND_FACTOR_OF_OTHER_ACTIVATION -> s1[j] * bendFactor(!tanh, y[j]);
          case BEND_WITH_WRONG_SIGN -> -s1[j] * bendFactor(tanh, y[j]);
          default -> s1[j] * bendFactor(tanh, y[j]);
        };
    s3[j] =
        asTanh(tanh, Fault.THIRD_DERIVATIVE_OF_OTHER_ACTIVATION)
            ? -2 * s1[j] * (1 - 3 * y[j] * y[j])
            : s1[j] * (1 - 6 * s1[j]);
  }

  private static double slope(boolean tanh, double y) {
    return tanh ? 1 - y * y : y * (1 - y);
  }

  private static double bendFactor(boolean tanh, double y) {
    return tanh ? -2 * y : 1 - 2 * y;
  }

  private boolean asTanh(boolean tanh, Fault mixUp) {
    return tanh != (fault == mixUp);
  }

  private double netInput(int m) {
    double cross = fault == Fault.CURVATURE_WITHOUT_TWO ? 1 : 2;
    double a = 0;
    for (int j = 0; j <= hidden; j++) {
      Jet unit = unit(j);
      double step = direction[outputIndex(m, j)];
      a += outputWeight(m, j) * y[j];
      da[m] += step * y[j] + outputWeight(m, j) * unit.first();
      dda[m] += cross * step * unit.first() + outputWeight(m, j) * unit.second();
    }
    return a;
  }

  private double linearOutput(int m, double a, double target) {
    f[m] = a;
    c[m] = fault == Fault.ERROR_WITHOUT_HALF ? 2 : 1;
    e[m] = c[m] * (a - target);
    return e[m] * (a - target) / 2;
  }

  private double tanhOutput(int m, double a, double target) {
    boolean rounded = fault == Fault.SINGLE_PRECISION_OUTPUT;
    f[m] = rounded ? (float) Math.tanh(a) : Math.tanh(a);
    // 1 - F² would lose its digits at saturation, where T_m is largest.
    c[m] = rounded ? 1 - f[m] * f[m] : Math.pow(Math.cosh(a), -2);
    c1[m] = -2 * f[m] * c[m];
    c2[m] = -2 * c[m] * (1 - 3 * f[m] * f[m]);
    e[m] = (f[m] - target) * (fault == Fault.OUTPUT_SLOPE_APPLIED_TWICE ? c[m] : 1);
    double constant = timesOwnLog((1 + target) / 2) + timesOwnLog((1 - target) / 2);
    return (fault == Fault.ENTROPY_WITHOUT_CONSTANT ? 0 : constant)
        + Math.abs(a)
        - target * a
        + Math.log1p(Math.exp(-2 * Math.abs(a)));
  }

  private static double timesOwnLog(double p) {
    return p == 0 ? 0 : p * Math.log(p);
  }
}
