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

import org.plumbline.core.network.Activation;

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
    int at = offset;
    for (double[] result : out) {
      scale(matrix[at++], rows[0], result, width);
      for (int k = 1; k < rows.length; k++) {
        addScaled(matrix[at++], rows[k], result, width);
      }
    }
  }

  private static void multiplyPattern(
      double[] matrix, int offset, double[][] rows, double[][] out, int p) {
    int at = offset;
    for (double[] result : out) {
      double sum = 0;
      for (double[] row : rows) {
        sum += matrix[at++] * row[p];
      }
      result[p] = sum;
    }
  }

  private static void scale(double factor, double[] row, double[] result, int width) {
    for (int p = 0; p < width; p++) {
      result[p] = factor * row[p];
    }
  }

  private static void addScaled(double factor, double[] row, double[] result, int width) {
    for (int p = 0; p < width; p++) {
      result[p] += factor * row[p];
    }
  }

  @Override
  public void addProducts(
      double[][] left, double[][] right, int columns, int width, double[] sums, int slot) {
    if (width <= FEW_PATTERNS) {
      for (int p = 0; p < width; p++) {
        addPatternProducts(left, right, columns, p, sums, slot);
      }
      return;
    }
    int at = slot;
    for (double[] row : left) {
      for (int k = 0; k < columns; k++) {
        addDot(row, right[k], width, sums, at++);
      }
    }
  }

  private static void addPatternProducts(
      double[][] left, double[][] right, int columns, int p, double[] sums, int slot) {
    for (int k = 0; k < columns; k++) {
      double factor = right[k][p];
      for (int r = 0; r < left.length; r++) {
        sums[slot + r * columns + k] += left[r][p] * factor;
      }
    }
  }

  @Override
  public void addDot(double[] left, double[] right, int width, double[] sums, int slot) {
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
  public void activate(Activation activation, double[][] rows, int width) {
    for (double[] row : rows) {
      activate(activation, row, width);
    }
  }

  private static void activate(Activation activation, double[] row, int width) {
    if (activation == Activation.TANH) {
      for (int p = 0; p < width; p++) {
        row[p] = tanh(row[p]);
      }
    } else {
      for (int p = 0; p < width; p++) {
        row[p] = logistic(row[p]);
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

  @Override
  public void backpropagate(
      Activation activation, double[] y, double[] signal, double scale, double[] delta, int width) {
    for (int p = 0; p < width; p++) {
      delta[p] = activation.slope(y[p]) * (scale * signal[p]);
    }
  }

  @Override
  public void backpropagateNoise(
      Activation activation,
      double[] y,
      double[] signal,
      double scale,
      UnitNoise noise,
      double[] delta,
      int width) {
    double[] norms = noise.norms;
    double squares = 0;
    double slopes = 0;
    for (int p = 0; p < width; p++) {
      double slope = activation.slope(y[p]);
      double weighted = norms[p] * slope;
      double share =
          noise.outputFactor * y[p] + noise.hiddenFactor * weighted * activation.bend(y[p]);
      delta[p] = slope * (scale * signal[p] + share);
      squares += y[p] * y[p];
      slopes += weighted * slope;
    }
    noise.sums[noise.slot] += squares;
    noise.sums[noise.slot + 1] += slopes;
  }

  @Override
  public void addTangent(
      Activation activation,
      double[] y,
      double[] du,
      double v,
      double b,
      double[] first,
      double[] second,
      int width) {
    for (int p = 0; p < width; p++) {
      double dy = activation.slope(y[p]) * du[p];
      first[p] += b * y[p] + v * dy;
      second[p] += dy * (2 * b + v * activation.bend(y[p]) * du[p]);
    }
  }

  @Override
  public void addBend(
      Activation activation,
      double[] y,
      double[] du,
      double[] norms,
      UnitBend factors,
      int width,
      double[] sums,
      int slot) {
    double sum = 0;
    for (int p = 0; p < width; p++) {
      double slope = activation.slope(y[p]);
      double dy = slope * du[p];
      double t = activation.bend(y[p]) * du[p];
      double spread =
          factors.constant + factors.linear * t + factors.quadratic * (t * t - dy * du[p]);
      sum += factors.square * (dy + y[p] * t) * dy + norms[p] * slope * slope * spread;
    }
    sums[slot] += sum;
  }
}
