package org.plumbline.core.optimize;

import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.LeastSquares;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.Work;

/** Counts the calls to an evaluator, which need not count them itself. */
public final class CountingEvaluator implements LeastSquares {
  final Objective objective;
  private final Evaluator inner;
  private long values;
  private long gradients;
  private long curvatures;
  private long hessianVectors;
  private long normalMatrices;
  private long rangePatterns;

  public CountingEvaluator(Objective objective) {
    this.objective = objective;
    inner = objective.newEvaluator();
  }

  public long evaluations() {
    return values + gradients;
  }

  @Override
  public double valueAndGradient(double[] point, double[] gradient) {
    gradients++;
    return inner.valueAndGradient(point, gradient);
  }

  @Override
  public double value(double[] point) {
    values++;
    return inner.value(point);
  }

  @Override
  public double curvature(double[] direction) {
    curvatures++;
    return inner.curvature(direction);
  }

  @Override
  public double positiveCurvature(double[] direction) {
    curvatures++;
    return inner.positiveCurvature(direction);
  }

  @Override
  public void hessianVector(double[] direction, double[] product) {
    hessianVectors++;
    inner.hessianVector(direction, product);
  }

  @Override
  public void normalMatrix(double[] matrix) {
    normalMatrices++;
    inner.normalMatrix(matrix);
  }

  @Override
  public double rangeGradient(double[] point, int from, int to, double[] gradient) {
    rangePatterns += to - from;
    return inner.rangeGradient(point, from, to, gradient);
  }

  @Override
  public int residualCount() {
    return ((LeastSquares) inner).residualCount();
  }

  @Override
  public void residuals(double[] residuals) {
    ((LeastSquares) inner).residuals(residuals);
  }

  @Override
  public void jacobian(Block block) {
    normalMatrices++;
    ((LeastSquares) inner).jacobian(block);
  }

  public Work work() {
    return new Work(values, gradients, curvatures, hessianVectors, normalMatrices, rangePatterns);
  }
}
