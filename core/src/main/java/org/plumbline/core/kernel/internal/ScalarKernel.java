package org.plumbline.core.kernel.internal;

import static org.plumbline.core.kernel.internal.Exponential.CONSTANT;
import static org.plumbline.core.kernel.internal.Exponential.EVEN_1;
import static org.plumbline.core.kernel.internal.Exponential.EVEN_2;
import static org.plumbline.core.kernel.internal.Exponential.EXPONENT_SHIFT;
import static org.plumbline.core.kernel.internal.Exponential.HALF_ROUNDER;
import static org.plumbline.core.kernel.internal.Exponential.ODD_1;
import static org.plumbline.core.kernel.internal.Exponential.ROUNDER;
import static org.plumbline.core.kernel.internal.Exponential.SATURATION;
import static org.plumbline.core.kernel.internal.Exponential.STEP;
import static org.plumbline.core.kernel.internal.Exponential.STEPS_PER_UNIT;
import static org.plumbline.core.kernel.internal.Exponential.STEP_HIGH;
import static org.plumbline.core.kernel.internal.Exponential.STEP_LOW;
import static org.plumbline.core.kernel.internal.Exponential.UNDERFLOW;
import static org.plumbline.core.kernel.internal.Kernel.row;

/** The primitives as plain loops. With no fused multiply-add, its bits are equal everywhere. */
final class ScalarKernel implements Kernel {
  @Override
  public int lanes() {
    return 1;
  }

  @Override
  public int width(int count) {
    return count;
  }

  @Override
  public double[] newSums(int slots) {
    return new double[slots];
  }

  @Override
  public void multiply(double[] matrix, int offset, double[][] rows, double[][] out, int width) {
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
        addTwo(
            k == 0 ? ZERO[0] : out[r],
            matrix[at + k],
            rows[k],
            matrix[at + k + 1],
            rows[k + 1],
            out[r],
            width);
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
  public void addProducts(
      double[][] left,
      double[][] right,
      int first,
      int columns,
      int width,
      double[] sums,
      int slot) {
    if (width <= FEW_PATTERNS) {
      for (int p = 0; p < width; p++) {
        addPatternProducts(left, right, first, columns, p, sums, slot);
      }
      return;
    }
    for (int r = 0; r < left.length; r++) {
      for (int k = first; k < columns; k++) {
        addDot(left[r], right[k], width, sums, slot + r * columns + k);
      }
    }
  }

  private static void addPatternProducts(
      double[][] left, double[][] right, int first, int columns, int p, double[] sums, int slot) {
    for (int k = first; k < columns; k++) {
      double factor = right[k][p];
      for (int r = 0; r < left.length; r++) {
        sums[slot + r * columns + k] += left[r][p] * factor;
      }
    }
  }

  @Override
  public void addDots(double[][] left, double[][] right, int width, double[] sums, int slot) {
    for (int r = 0; r < left.length; r++) {
      addDot(left[r], right[r], width, sums, slot);
    }
  }

  private static void addDot(double[] left, double[] right, int width, double[] sums, int slot) {
    // Four chains hide the latency of an addition.
    double a = 0;
    double b = 0;
    double c = 0;
    double d = 0;
    int p = 0;
    for (; p < width - 3; p += 4) {
      a += left[p] * right[p];
      b += left[p + 1] * right[p + 1];
      c += left[p + 2] * right[p + 2];
      d += left[p + 3] * right[p + 3];
    }
    for (; p < width; p++) {
      a += left[p] * right[p];
    }
    sums[slot] += (a + b) + (c + d);
  }

  @Override
  public void fold(double[] sums, int slots, double[] totals) {
    for (int slot = 0; slot < slots; slot++) {
      totals[slot] += sums[slot];
      sums[slot] = 0;
    }
  }

  @Override
  public void combine(
      double[][] out,
      double[][] base,
      double scale,
      double[][] a,
      double[][] b,
      double[][] c,
      int width) {
    for (int r = 0; r < Kernel.rowCount(out, a, b, c); r++) {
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
  public UnitSweep newSweep(Sigmoid sigmoid, int units) {
    return new UnitSweep(sigmoid, units);
  }

  @Override
  public void activate(Sigmoid sigmoid, double[][] rows, int width) {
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

  private static double tanh(double u) {
    double size = Math.abs(u);
    double x = size > SATURATION ? SATURATION : size;
    double rounded = x * STEPS_PER_UNIT + HALF_ROUNDER;
    double h = x - (rounded - HALF_ROUNDER) * STEP;
    double odd = odd(h);
    double even = even(h);
    double m = (even + odd) * (powerOfTwo(rounded) - 0.5);
    return Math.copySign((m + odd) / (m + even), u);
  }

  private static double logistic(double u) {
    double half = u / 2;
    double x = half > SATURATION ? SATURATION : half < UNDERFLOW ? UNDERFLOW : half;
    double rounded = x * STEPS_PER_UNIT + ROUNDER;
    double k = rounded - ROUNDER;
    double h = x - k * STEP_HIGH - k * STEP_LOW;
    double odd = odd(h);
    double even = even(h);
    double top = powerOfTwo(rounded) * (even + odd);
    return top / (top + (even - odd));
  }

  private static double powerOfTwo(double rounded) {
    return Double.longBitsToDouble(Double.doubleToRawLongBits(rounded) << EXPONENT_SHIFT);
  }

  private static double odd(double h) {
    double z = h * h;
    return h * ((z + ODD_1) * z + CONSTANT);
  }

  private static double even(double h) {
    double z = h * h;
    return (EVEN_2 * z + EVEN_1) * z + CONSTANT;
  }
}
