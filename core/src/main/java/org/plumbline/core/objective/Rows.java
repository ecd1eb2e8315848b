package org.plumbline.core.objective;

/** Pattern-by-pattern arithmetic on rows, in loops small enough for the JIT to vectorize. */
final class Rows {
  private Rows() {}

  static void multiply(double[] a, double[] b, double[] out, int width) {
    for (int p = 0; p < width; p++) {
      out[p] = a[p] * b[p];
    }
  }

  static void subtract(double[] a, double[] b, double[] out, int width) {
    for (int p = 0; p < width; p++) {
      out[p] = a[p] - b[p];
    }
  }

  static void scale(double factor, double[] row, double[] out, int width) {
    for (int p = 0; p < width; p++) {
      out[p] = factor * row[p];
    }
  }

  static void addScaled(double factor, double[] row, double[] sum, int width) {
    for (int p = 0; p < width; p++) {
      sum[p] += factor * row[p];
    }
  }

  static void square(double[][] rows, double[][] out, int width) {
    for (int r = 0; r < rows.length; r++) {
      multiply(rows[r], rows[r], out[r], width);
    }
  }
}
