package org.plumbline.core.optimize;

/**
 * Solves (A + S) x = b through A + S = UᵀU, leaving A unchanged for the next diagonal S.
 *
 * <p>Each row of U is an array of its own, and rows are only ever added to rows. That is the one
 * form of the N³ / 6 multiply-adds that the JIT vectorizes by itself.
 */
final class Cholesky {
  private final double[][] rows;
  private double leastPivot = 1;

  Cholesky(int dimension) {
    rows = new double[dimension][dimension];
  }

  /** Factors A + diag(shifts), with A given row by row. Returns whether it is positive definite. */
  boolean factor(double[] matrix, double[] shifts) {
    int n = rows.length;
    leastPivot = 1;
    for (int i = 0; i < n; i++) {
      double[] row = rows[i];
      System.arraycopy(matrix, i * n + i, row, i, n - i);
      row[i] += shifts[i];
      double entry = row[i];
      int j = 0;
      for (; j < i - 3; j += 4) {
        subtractFour(rows[j], rows[j + 1], rows[j + 2], rows[j + 3], row, i);
      }
      for (; j < i; j++) {
        subtract(rows[j][i], rows[j], row, i);
      }
      leastPivot = Math.min(leastPivot, row[i] / entry);
      if (!(row[i] > 0 && row[i] < Double.POSITIVE_INFINITY)) {
        return false;
      }
      double scale = 1 / Math.sqrt(row[i]);
      for (int k = i; k < n; k++) {
        row[k] *= scale;
      }
    }
    return true;
  }

  /** Returns the least share of a diagonal entry that the last factorization left as its pivot. */
  double leastPivot() {
    return leastPivot;
  }

  /** Overwrites b with x, after a factorization that succeeded. */
  void solve(double[] b) {
    int n = rows.length;
    for (int i = 0; i < n; i++) {
      b[i] /= rows[i][i];
      subtract(b[i], rows[i], b, i + 1);
    }
    for (int i = n - 1; i >= 0; i--) {
      b[i] = (b[i] - Vectors.dot(rows[i], b, i + 1, n)) / rows[i][i];
    }
  }

  private static void subtractFour(
      double[] a, double[] b, double[] c, double[] d, double[] row, int from) {
    double fa = a[from];
    double fb = b[from];
    double fc = c[from];
    double fd = d[from];
    for (int k = from; k < row.length; k++) {
      row[k] -= (fa * a[k] + fb * b[k]) + (fc * c[k] + fd * d[k]);
    }
  }

  private static void subtract(double factor, double[] a, double[] row, int from) {
    for (int k = from; k < row.length; k++) {
      row[k] -= factor * a[k];
    }
  }
}
