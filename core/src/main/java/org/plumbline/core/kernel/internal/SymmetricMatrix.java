package org.plumbline.core.kernel.internal;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** A symmetric matrix H, at first the identity, as the rows of its lower triangle. */
public class SymmetricMatrix {
  final double[][] rows;

  SymmetricMatrix(int dimension) {
    this(dimension, length -> length);
  }

  SymmetricMatrix(int rowCount, IntUnaryOperator padding) {
    rows = new double[rowCount][];
    for (int j = 0; j < rowCount; j++) {
      rows[j] = new double[padding.applyAsInt(j + 1)];
      rows[j][j] = 1;
    }
  }

  /** Sets H ← τH + u pᵀ + p uᵀ, and writes the new H times g, in one pass. */
  public void updateAndMultiply(double tau, double[] u, double[] p, double[] g, double[] product) {
    Arrays.fill(product, 0);
    int done = 0;
    for (int j = 0; j < rows.length; j++) {
      updateAndAdd(j, tau, u, p, g[j], product);
      if (j == done + 3) {
        addFourDots(done, g, product);
        done += 4;
      }
    }
    for (int j = done; j < rows.length; j++) {
      double sum = 0;
      for (int k = 0; k < j; k++) {
        sum += rows[j][k] * g[k];
      }
      product[j] += sum;
    }
  }

  /** Updates a row, and adds a multiple of the new row to the product. */
  private void updateAndAdd(
      int j, double tau, double[] u, double[] p, double factor, double[] product) {
    double[] row = rows[j];
    double rowU = u[j];
    double rowP = p[j];
    for (int k = 0; k < row.length; k++) {
      double entry = tau * row[k] + (rowU * p[k] + rowP * u[k]);
      row[k] = entry;
      product[k] += factor * entry;
    }
  }

  /** Adds the part of Hg left of the diagonal for four rows, which share each load of g. */
  private void addFourDots(int first, double[] g, double[] product) {
    double[] a = rows[first];
    double[] b = rows[first + 1];
    double[] c = rows[first + 2];
    double[] d = rows[first + 3];
    double sumA = 0;
    double sumB = b[first] * g[first];
    double sumC = c[first] * g[first] + c[first + 1] * g[first + 1];
    double sumD = d[first] * g[first] + d[first + 1] * g[first + 1] + d[first + 2] * g[first + 2];
    for (int k = 0; k < first; k++) {
      sumA += a[k] * g[k];
      sumB += b[k] * g[k];
      sumC += c[k] * g[k];
      sumD += d[k] * g[k];
    }
    product[first] += sumA;
    product[first + 1] += sumB;
    product[first + 2] += sumC;
    product[first + 3] += sumD;
  }
}
