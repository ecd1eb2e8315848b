package org.plumbline.verification.audit.internal;

import java.util.Arrays;

/** The plain copy of E's derivatives, for one pattern. Each {@code add} method adds to a sum. */
final class PlainError {
  private PlainError() {}

  static double slope(PlainPattern p) {
    double sum = 0;
    for (int m = 0; m < p.outputs; m++) {
      sum += p.e[m] * p.da[m];
    }
    return sum;
  }

  static double gaussNewtonCurvature(PlainPattern p) {
    double sum = 0;
    for (int m = 0; m < p.outputs; m++) {
      sum += p.c[m] * p.da[m] * p.da[m];
    }
    return sum;
  }

  static double curvature(PlainPattern p) {
    double sum = gaussNewtonCurvature(p);
    for (int m = 0; m < p.outputs && p.fault != Fault.CURVATURE_WITHOUT_RESIDUAL; m++) {
      sum += p.e[m] * p.dda[m];
    }
    return sum;
  }

  static void addHessianVector(PlainPattern p, double[] sum) {
    double[] signals = new double[p.outputs];
    Arrays.setAll(signals, m -> p.c[m] * p.da[m]);
    p.addBack(signals, sum);
    for (int j = 1; j <= p.hidden; j++) {
      for (int m = 0; m < p.outputs && p.fault != Fault.HESSIAN_VECTOR_WITHOUT_CROSS_TERM; m++) {
        sum[p.outputIndex(m, j)] += p.e[m] * p.unit(j).first();
      }
      double b = p.sumDown(p.e, p.weights, j);
      p.addToHiddenRow(j, p.s1[j] * p.sumDown(p.e, p.direction, j) + b * p.s2[j] * p.du[j], sum);
    }
  }

  static void addHessianDiagonal(PlainPattern p, double[] sum) {
    double[] c = p.c.clone();
    if (p.fault == Fault.EQ38_FOR_TANH_OUTPUTS) {
      Arrays.fill(c, 1);
    }
    for (int j = 0; j <= p.hidden; j++) {
      for (int m = 0; m < p.outputs; m++) {
        sum[p.outputIndex(m, j)] += c[m] * p.y[j] * p.y[j];
      }
    }
    for (int j = 1; j <= p.hidden; j++) {
      double b = p.fault == Fault.DIAGONAL_WITHOUT_RESIDUAL ? 0 : p.sumDown(p.e, p.weights, j);
      double bend = p.sumOfSquaresDown(c, j) * p.s1[j] * p.s1[j] + b * p.s2[j];
      for (int i = 0; i <= p.inputs; i++) {
        sum[p.hiddenIndex(j, i)] += p.x[i] * p.x[i] * bend;
      }
    }
  }

  static void addHessianTraceGradient(PlainPattern p, double[] sum) {
    new PlainRegularizer(p, 1, 1).addGradient(sum);
    if (p.fault == Fault.TRACE_GRADIENT_IS_R_GRADIENT) {
      return;
    }
    double norm = p.norm();
    double[] signals = new double[p.outputs];
    for (int j = 1; j <= p.hidden; j++) {
      for (int m = 0; m < p.outputs; m++) {
        signals[m] += p.c[m] * norm * p.outputWeight(m, j) * p.s2[j];
        sum[p.outputIndex(m, j)] += norm * p.e[m] * p.s2[j];
      }
      p.addToHiddenRow(j, norm * p.sumDown(p.e, p.weights, j) * p.s3[j], sum);
    }
    p.addBack(signals, sum);
  }

  static void addGaussNewtonMatrix(PlainPattern p, double[] sum) {
    int size = p.weights.length;
    for (int m = 0; m < p.outputs; m++) {
      double[] signals = new double[p.outputs];
      signals[m] = 1;
      double[] row = new double[size];
      p.addBack(signals, row);
      for (int k = 0; k < size; k++) {
        for (int l = 0; l < size; l++) {
          sum[k * size + l] += p.c[m] * row[k] * row[l];
        }
      }
    }
  }
}
