package org.plumbline.verification.audit.faults;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import org.plumbline.verification.audit.oracle.Topology;

/**
 * The plain copy's passes over one pattern, in the notation of docs/mathematics.md. Every number
 * carries its derivatives along the direction, so the forward pass gives the slope and the
 * curvature, and the backward pass gives H d.
 */
final class PlainPass {
  final Fault fault;
  final Topology network;
  final int top;

  /** Each layer's rows of (bias, weights). */
  final Taylor[][][] w;

  /** Each layer's inputs, after a leading 1. */
  final Taylor[][] y;

  /** The hidden units' s', which carries s'' and s''' along the direction, and those two alone. */
  final Taylor[][] s1;

  final double[][] s2;
  final double[][] s3;

  /** The outputs' net inputs, and the outputs. */
  final Taylor[] a;

  final Taylor[] f;

  /** The loss's gradient and Hessian in a. */
  final Taylor[] e;

  final Taylor[][] c;

  private double loss;

  PlainPass(Fault fault, Topology network, Taylor[][][] w, double[] x, double[] target) {
    this.fault = fault;
    this.network = network;
    this.w = w;
    top = network.layers() - 1;
    y = new Taylor[top + 1][];
    s1 = new Taylor[top][];
    s2 = new double[top][];
    s3 = new double[top][];
    y[0] = Taylor.row(x.length + 1, i -> Taylor.of(i == 0 ? 1 : x[i - 1]));
    for (int l = 0; l < top; l++) {
      activate(l, netInputs(l));
    }
    a = netInputs(top);
    f = new Taylor[a.length];
    c = new Taylor[a.length][];
    Arrays.setAll(c, m -> Taylor.row(a.length, n -> Taylor.ZERO));
    e = Taylor.row(a.length, m -> output(m, target[m]));
  }

  private Taylor[] netInputs(int l) {
    Taylor[] u = Taylor.product(w[l], y[l]);
    for (int j = 0; j < u.length; j++) {
      Taylor[] row = w[l][j];
      if (fault == Fault.CURVATURE_WITHOUT_TWO) {
        double cross =
            Taylor.sum(row.length, i -> Taylor.of(row[i].first() * y[l][i].first())).value();
        u[j] = u[j].plus(new Taylor(0, 0, -cross));
      } else if (fault == Fault.TANGENT_STARTS_AFRESH && l > 0 && l < top) {
        u[j] = Taylor.sum(row.length, i -> row[i].times(y[l][i].value()));
      }
    }
    return u;
  }

  private void activate(int l, Taylor[] u) {
    y[l + 1] = Taylor.row(u.length + 1, j -> Taylor.ONE);
    s1[l] = new Taylor[u.length];
    s2[l] = new double[u.length];
    s3[l] = new double[u.length];
    for (int j = 0; j < u.length; j++) {
      double net = u[j].value();
      double[] s =
          switch (network.activations().get(l)) {
            case TANH -> sigmoid(true, Math.tanh(net));
            case LOGISTIC -> sigmoid(false, 1 / (1 + Math.exp(-net)));
            case RELU -> {
              boolean on = net > 0 || fault == Fault.RELU_SLOPE_ALWAYS_ONE;
              yield new double[] {Math.max(net, 0), on ? 1 : 0, 0, 0};
            }
          };
      y[l + 1][j + 1] = u[j].through(s[0], s[1], s[2]);
      double third = fault == Fault.R_CURVATURE_WITHOUT_THIRD_DERIVATIVE ? 0 : s[3];
      s1[l][j] = u[j].through(s[1], s[2], third);
      s2[l][j] = s[2];
      s3[l][j] = s[3];
    }
  }

  /** Returns s and its three derivatives, for tanh or else for the logistic function. */
  private double[] sigmoid(boolean tanh, double exact) {
    double s = fault == Fault.SINGLE_PRECISION_ACTIVATION ? (float) exact : exact;
    double slope = slope(tanh != (fault == Fault.SLOPE_OF_OTHER_ACTIVATION), s);
    double bend =
        switch (fault) {
          case BEND_OF_OTHER_ACTIVATION -> slope(!tanh, s) * bendFactor(!tanh, s);
          case BEND_FACTOR_OF_OTHER_ACTIVATION -> slope * bendFactor(!tanh, s);
          case BEND_WITH_WRONG_SIGN -> -slope * bendFactor(tanh, s);
          default -> slope * bendFactor(tanh, s);
        };
    double third =
        tanh != (fault == Fault.THIRD_DERIVATIVE_OF_OTHER_ACTIVATION)
            ? -2 * slope * (1 - 3 * s * s)
            : slope * (1 - 6 * slope);
    return new double[] {s, slope, bend, third};
  }

  private static double slope(boolean tanh, double s) {
    return tanh ? 1 - s * s : s * (1 - s);
  }

  private static double bendFactor(boolean tanh, double s) {
    return tanh ? -2 * s : 1 - 2 * s;
  }

  /** Sets output m and its row of C, adds its loss, and returns dE/da. */
  private Taylor output(int m, double target) {
    return switch (network.output()) {
      case LINEAR -> linear(m, target);
      case TANH -> tanh(m, target);
      case SOFTMAX -> softmax(m, target);
    };
  }

  private Taylor linear(int m, double target) {
    f[m] = a[m];
    c[m][m] = Taylor.of(fault == Fault.ERROR_WITHOUT_HALF ? 2 : 1);
    Taylor residual = a[m].plus(Taylor.of(-target));
    loss += c[m][m].times(residual.squared()).value() / 2;
    return c[m][m].times(residual);
  }

  private Taylor tanh(int m, double target) {
    double net = a[m].value();
    boolean rounded = fault == Fault.SINGLE_PRECISION_OUTPUT;
    double s = rounded ? (float) Math.tanh(net) : Math.tanh(net);
    // 1 - F² would lose its digits at saturation, where the noise term's other factor is largest.
    double slope = rounded ? 1 - s * s : Math.pow(Math.cosh(net), -2);
    f[m] = a[m].through(s, slope, -2 * s * slope);
    c[m][m] = a[m].through(slope, -2 * s * slope, -2 * slope * (1 - 3 * s * s));
    if (fault != Fault.ENTROPY_WITHOUT_CONSTANT) {
      loss += timesOwnLog((1 + target) / 2) + timesOwnLog((1 - target) / 2);
    }
    loss += Math.abs(net) - target * net + Math.log1p(Math.exp(-2 * Math.abs(net)));
    return f[m].plus(Taylor.of(-target))
        .times(fault == Fault.OUTPUT_SLOPE_APPLIED_TWICE ? slope : 1);
  }

  private static double timesOwnLog(double p) {
    return p == 0 ? 0 : p * Math.log(p);
  }

  private Taylor softmax(int m, double target) {
    Taylor largest = Collections.max(List.of(a), Comparator.comparingDouble(Taylor::value));
    Taylor[] powers = Taylor.row(a.length, n -> exp(a[n].plus(largest.times(-1))));
    Taylor sum = Taylor.sum(a.length, n -> powers[n]);
    double r = 1 / sum.value();
    Taylor inverse = sum.through(r, -r * r, 2 * r * r * r);
    f[m] = powers[m].times(inverse);
    for (int n = 0; n < a.length; n++) {
      if (n != m) {
        Taylor both = f[m].times(powers[n]).times(inverse);
        c[m][m] = c[m][m].plus(both);
        c[m][n] = both.times(fault == Fault.SOFTMAX_WITHOUT_COUPLING ? 0 : -1);
      }
    }
    loss += target * (largest.value() - a[m].value() + Math.log(sum.value()));
    return f[m].plus(Taylor.of(-target));
  }

  private static Taylor exp(Taylor u) {
    double exp = Math.exp(u.value());
    return u.through(exp, exp, exp);
  }

  /** Returns E, d·∇E and dᵀH d. */
  Taylor error() {
    Taylor along = Taylor.sum(a.length, m -> a[m].times(e[m].value()));
    double residual = fault == Fault.CURVATURE_WITHOUT_RESIDUAL ? 0 : along.second();
    return new Taylor(loss, along.first(), gaussNewtonCurvature() + residual);
  }

  double gaussNewtonCurvature() {
    Taylor[] change = Taylor.row(a.length, m -> Taylor.of(a[m].first()));
    return Taylor.dot(change, Taylor.product(c, change)).value();
  }

  /** Returns back(k), the backward pass from the signals k at the outputs' net inputs. */
  Taylor[] back(Taylor[] k) {
    return back(k, (l, j) -> 0);
  }

  /** As {@link #back(Taylor[])}, adding an extra signal at the net input of layer l's unit j. */
  Taylor[] back(Taylor[] k, ToDoubleBiFunction<Integer, Integer> extra) {
    Taylor[] gradient = new Taylor[network.weightCount()];
    Taylor[] signals = k;
    for (int l = top; l >= 0; l--) {
      boolean frozen = l == top && fault == Fault.HESSIAN_VECTOR_WITHOUT_CROSS_TERM;
      for (int j = 0, index = network.row(l, 0); j < signals.length; j++) {
        for (int i = 0; i < y[l].length; i++) {
          boolean skipped = i == 0 && l < top && fault == Fault.HIDDEN_BIAS_NOT_TRAINED;
          Taylor input = frozen ? Taylor.of(y[l][i].value()) : y[l][i];
          gradient[index++] = skipped ? Taylor.ZERO : signals[j].times(input);
        }
      }
      if (l > 0) {
        int below = l - 1;
        Taylor[] above = signals;
        boolean flat = l < top && fault == Fault.BACKWARD_SKIPS_LOWER_SLOPES;
        signals =
            Taylor.row(
                s1[below].length,
                j ->
                    Taylor.sum(above.length, r -> above[r].times(w[below + 1][r][j + 1]))
                        .times(flat ? Taylor.ONE : s1[below][j])
                        .plus(Taylor.of(extra.applyAsDouble(below, j))));
      }
    }
    return gradient;
  }
}
