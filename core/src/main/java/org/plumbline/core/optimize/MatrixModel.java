package org.plumbline.core.optimize;

import java.util.Arrays;
import java.util.function.Consumer;

/**
 * A model that is given as a matrix, and solved by Cholesky's factor. The two cost as much as many
 * gradients, so every step that lowers F is corrected, by solving for the gradient at its end.
 */
final class MatrixModel implements DampedModel {
  private final Run run;
  private final Consumer<double[]> source;
  private final double[] matrix;
  private final double[] shifts;
  private final Cholesky cholesky;

  /** The source writes A at the bound point, row by row. */
  MatrixModel(Run run, Consumer<double[]> source) {
    this.run = run;
    this.source = source;
    int n = run.point().length;
    matrix = new double[n * n];
    shifts = new double[n];
    cholesky = new Cholesky(n);
  }

  @Override
  public void build(double[] diagonal) {
    source.accept(matrix);
    Arrays.setAll(diagonal, k -> matrix[k * diagonal.length + k]);
  }

  @Override
  public double leastDamping() {
    return Math.ulp(1.0);
  }

  @Override
  public boolean factor(double damping, double[] scales) {
    Arrays.setAll(shifts, k -> damping * scales[k] * scales[k]);
    return cholesky.factor(matrix, shifts);
  }

  /** Returns whether the last factor has lost half of its digits to cancellation. */
  boolean isIllConditioned() {
    return cholesky.leastPivot() < 1e-8;
  }

  @Override
  public void step(double[] step) {
    Vectors.scale(-1, run.gradient(), step);
    solve(step);
  }

  @Override
  public void solve(double[] b) {
    cholesky.solve(b);
  }

  @Override
  public void correction(double[] step, double[] correction) {
    Vectors.scale(-1, run.trialGradient(), correction);
    solve(correction);
  }

  @Override
  public int corrections(double gain) {
    return gain > 0 ? 8 : 0;
  }
}
