package org.plumbline.core.optimize;

/**
 * The QR factorization of an upper triangle T on top of a block B, by Householder reflections.
 * Reflection k touches only row k of T, and leaves its vector in column k of B.
 */
final class Householder {
  /** The columns of T, which become those of R. Column k has k + 1 entries. */
  final double[][] triangle;

  /** The columns of B. */
  final double[][] block;

  private final double[] weights;

  Householder(int columns, int blockRows) {
    triangle = new double[columns][];
    for (int k = 0; k < columns; k++) {
      triangle[k] = new double[k + 1];
    }
    block = new double[columns][blockRows];
    weights = new double[columns];
  }

  /** Factors in place. */
  void factor() {
    for (int k = 0; k < triangle.length; k++) {
      double head = triangle[k][k];
      double tail = Vectors.norm(block[k]);
      weights[k] = 0;
      if (tail > 0) {
        double pivot = -Math.copySign(Math.hypot(head, tail), head);
        Vectors.scale(1 / (head - pivot), block[k], block[k]);
        weights[k] = (pivot - head) / pivot;
        triangle[k][k] = pivot;
        for (int j = k + 1; j < triangle.length; j++) {
          reflect(k, triangle[j], block[j]);
        }
      }
    }
  }

  /** Multiplies a vector, given as the parts beside T and beside B, by Qᵀ. */
  void transform(double[] top, double[] bottom) {
    for (int k = 0; k < triangle.length; k++) {
      reflect(k, top, bottom);
    }
  }

  /** Overwrites b with R⁻¹b. */
  void solve(double[] b) {
    for (int k = b.length - 1; k >= 0; k--) {
      b[k] /= triangle[k][k];
      for (int i = 0; i < k; i++) {
        b[i] -= b[k] * triangle[k][i];
      }
    }
  }

  /** Overwrites b with R⁻ᵀb. */
  void solveTransposed(double[] b) {
    for (int k = 0; k < b.length; k++) {
      b[k] = (b[k] - Vectors.dot(triangle[k], b, 0, k)) / triangle[k][k];
    }
  }

  private void reflect(int k, double[] top, double[] bottom) {
    double share = weights[k] * (top[k] + Vectors.dot(block[k], bottom));
    top[k] -= share;
    Vectors.add(-share, block[k], bottom);
  }
}
