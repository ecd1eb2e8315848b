package org.plumbline.core.optimize;

import java.util.Arrays;
import java.util.function.Consumer;
import org.plumbline.core.internal.Vectors;

/**
 * A model that is given as a matrix, and solved by Cholesky's factor. The two cost as much as many
 * gradients, so every step that lowers F is corrected, by solving for the gradient at its end.
 */
final class MatrixModel extends DampedModel {
  private final Run run;
  private final Consumer<double[]> source;
  private final double[] matrix;

  /** The source writes A at the bound point, row by row. */
  MatrixModel(Run run, Consumer<double[]> source) {
    super(run.dimension, Math.ulp(1.0));
    this.run = run;
    this.source = source;
    matrix = new double[run.dimension * run.dimension];
  }

  @Override
  void build(double[] diagonal) {
    source.accept(matrix);
    Arrays.setAll(diagonal, k -> matrix[k * diagonal.length + k]);
  }

  /** Adding rows to rows is the one form of the N³ / 6 multiply-adds that the JIT vectorizes. */
  @Override
  boolean factor(double damping, double[] scales) {
    int n = upper.length;
    leastPivot = 1;
    for (int i = 0; i < n; i++) {
      double[] row = upper[i];
      System.arraycopy(matrix, i * n + i, row, i, n - i);
      row[i] += damping * scales[i] * scales[i];
      double entry = row[i];
      int j = 0;
      for (; j < i - 3; j += 4) {
        subtractFour(upper[j], upper[j + 1], upper[j + 2], upper[j + 3], row, i);
      }
      for (; j < i; j++) {
        subtract(upper[j][i], upper[j], row, i);
      }
      leastPivot = Math.min(leastPivot, row[i] / entry);
      if (!(row[i] > 0 && row[i] < Double.POSITIVE_INFINITY)) {
        return false;
      }
      Vectors.scale(1 / Math.sqrt(row[i]), row, row);
    }
    return true;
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

  @Override
  void step(double[] step) {
    Vectors.scale(-1, run.gradient(), step);
    solve(step);
  }

  @Override
  void correction(double[] step, double[] correction) {
    Vectors.scale(-1, run.trialGradient(), correction);
    solve(correction);
  }

  @Override
  int corrections(double gain) {
    return gain > 0 ? 8 : 0;
  }
}
