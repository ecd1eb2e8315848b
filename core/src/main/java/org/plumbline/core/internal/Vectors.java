package org.plumbline.core.internal;

/** Vector operations, in forms that the JIT compiles well. */
public final class Vectors {
  private Vectors() {}

  /** Returns a·b. Four sums hide the adder's latency, since the JIT may not reorder one. */
  public static double dot(double[] a, double[] b) {
    return dot(a, b, 0, a.length);
  }

  public static double dot(double[] a, double[] b, int from, int to) {
    double sum0 = 0;
    double sum1 = 0;
    double sum2 = 0;
    double sum3 = 0;
    int k = from;
    for (; k < to - 3; k += 4) {
      sum0 += a[k] * b[k];
      sum1 += a[k + 1] * b[k + 1];
      sum2 += a[k + 2] * b[k + 2];
      sum3 += a[k + 3] * b[k + 3];
    }
    for (; k < to; k++) {
      sum0 += a[k] * b[k];
    }
    return (sum0 + sum1) + (sum2 + sum3);
  }

  public static double norm(double[] a) {
    return Math.sqrt(dot(a, a));
  }

  public static double distance(double[] a, double[] b) {
    double[] gap = new double[a.length];
    combine(a, -1, b, gap);
    return norm(gap);
  }

  /** Returns the length of a first step from x: 0.3 |x|, or 1 at the origin. */
  public static double firstStep(double[] x) {
    double norm = norm(x);
    return norm > 0 ? 0.3 * norm : 1;
  }

  /** Sets y += factor x. */
  public static void add(double factor, double[] x, double[] y) {
    combine(y, factor, x, y);
  }

  /** Sets out = factor x. */
  public static void scale(double factor, double[] x, double[] out) {
    for (int k = 0; k < out.length; k++) {
      out[k] = factor * x[k];
    }
  }

  /** Sets out = base + factor x. */
  public static void combine(double[] base, double factor, double[] x, double[] out) {
    for (int k = 0; k < out.length; k++) {
      out[k] = base[k] + factor * x[k];
    }
  }

  public static boolean leadsDown(double[] direction, double[] gradient) {
    return dot(gradient, direction) < 0 && isBounded(direction);
  }

  /** Returns whether |a|² is finite: no entry is NaN, infinite or beyond about 1e154. */
  public static boolean isBounded(double[] a) {
    return Double.isFinite(dot(a, a));
  }
}
