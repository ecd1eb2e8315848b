package org.plumbline.core.kernel.internal;

import static org.plumbline.core.kernel.internal.Exponential.logistic;
import static org.plumbline.core.kernel.internal.Exponential.tanh;

import org.plumbline.core.internal.Vectors;
import org.plumbline.core.network.Activation;

/** The operations as plain loops. With no fused multiply-add, its bits are equal everywhere. */
final class ScalarKernel extends Kernel {
  ScalarKernel(int patterns, int slots) {
    super(1, patterns, slots);
  }

  @Override
  public void multiply(double[] matrix, int offset, double[][] rows, double[][] out) {
    if (width <= FEW_PATTERNS) {
      for (int p = 0; p < width; p++) {
        multiplyPattern(matrix, offset, rows, out, p);
      }
      return;
    }
    for (int r = 0; r < out.length; r++) {
      int at = offset + r * rows.length;
      if (rows.length % 2 == 1) {
        scale(matrix[at], rows[0], out[r], width);
      }
      for (int k = rows.length % 2; k < rows.length; k += 2) {
        double[] start = k == 0 ? ZERO[0] : out[r];
        addTwo(start, matrix[at + k], rows[k], matrix[at + k + 1], rows[k + 1], out[r], width);
      }
    }
  }

  private static void multiplyPattern(
      double[] matrix, int offset, double[][] rows, double[][] out, int p) {
    // Two results share each load. An odd last one is computed twice.
    for (int r = 0; r < out.length; r += 2) {
      int next = Math.min(r + 1, out.length - 1);
      int first = offset + r * rows.length;
      int second = offset + next * rows.length;
      double a = 0;
      double b = 0;
      for (int k = 0; k < rows.length; k++) {
        double x = rows[k][p];
        a += matrix[first + k] * x;
        b += matrix[second + k] * x;
      }
      out[r][p] = a;
      out[next][p] = b;
    }
  }

  private static void scale(double factor, double[] row, double[] result, int width) {
    for (int p = 0; p < width; p++) {
      result[p] = factor * row[p];
    }
  }

  private static void addTwo(
      double[] start, double a, double[] x, double b, double[] y, double[] result, int width) {
    for (int p = 0; p < width; p++) {
      result[p] = start[p] + a * x[p] + b * y[p];
    }
  }

  @Override
  public void addProducts(int slot, double[][] left, double[][] right, int first, int end) {
    if (width <= FEW_PATTERNS) {
      for (int p = 0; p < width; p++) {
        for (int k = first; k < end; k++) {
          double factor = right[k][p];
          for (int r = 0; r < left.length; r++) {
            sums[slot + r * end + k] += left[r][p] * factor;
          }
        }
      }
      return;
    }
    for (int r = 0; r < left.length; r++) {
      for (int k = first; k < end; k++) {
        sums[slot + r * end + k] += Vectors.dot(left[r], right[k], 0, width);
      }
    }
  }

  @Override
  public void addDots(int slot, double[][] left, double[][] right) {
    for (int r = 0; r < left.length; r++) {
      sums[slot] += Vectors.dot(left[r], right[r], 0, width);
    }
  }

  @Override
  public void fold(int slots, double[] totals) {
    for (int slot = 0; slot < slots; slot++) {
      totals[slot] += sums[slot];
      sums[slot] = 0;
    }
  }

  @Override
  public void set(
      double[][] out, double[][] base, double scale, double[][] a, double[][] b, double[][] c) {
    for (int r = 0; r < rowCount(out, a, b, c); r++) {
      double[] result = row(out, r);
      double[] start = r < out.length ? row(base, r) : result;
      double[] x = row(a, r);
      double[] y = row(b, r);
      double[] z = row(c, r);
      for (int p = 0; p < width; p++) {
        result[p] = start[p] + scale * x[p] * y[p] * z[p];
      }
    }
  }

  @Override
  public UnitSweep newSweep(Activation activation, int units) {
    return new UnitSweep(this, activation, units);
  }

  @Override
  void activate(Sigmoid sigmoid, double[][] rows) {
    boolean tanh =
        switch (sigmoid) {
          case TANH -> true;
          case LOGISTIC -> false;
        };
    if (width == 1) {
      for (double[] row : rows) {
        row[0] = tanh ? tanh(row[0]) : logistic(row[0]);
      }
      return;
    }
    for (double[] row : rows) {
      for (int p = 0; p < width; p++) {
        row[p] = tanh ? tanh(row[p]) : logistic(row[p]);
      }
    }
  }
}
