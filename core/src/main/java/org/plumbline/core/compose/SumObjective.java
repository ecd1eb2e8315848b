package org.plumbline.core.compose;

import java.util.EnumSet;
import java.util.Set;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.Objective;

/**
 * The sum of two objectives of the same parameters, with the capabilities that both have.
 *
 * <p>The noise term needs no targets, so it can be minimized at any input (Ruiz de Angulo and
 * Torras, "Averaging over networks", section 5):
 *
 * <pre>{@code
 * SumObjective.of(
 *     NetworkObjective.of(network, labelled),
 *     NetworkObjective.of(network, unlabelled).withNoise(noise).withoutError());
 * }</pre>
 *
 * <p>The sum's patterns are the first objective's, then the second's.
 */
public final class SumObjective implements Objective {
  private final Objective first;
  private final Objective second;

  private SumObjective(Objective first, Objective second) {
    this.first = first;
    this.second = second;
  }

  /** Returns first + second. */
  public static SumObjective of(Objective first, Objective second) {
    if (first.dimension() != second.dimension()) {
      throw new IllegalArgumentException(
          "the terms of a sum need one dimension, but have "
              + first.dimension()
              + " and "
              + second.dimension());
    }
    return new SumObjective(first, second);
  }

  @Override
  public int dimension() {
    return first.dimension();
  }

  @Override
  public Set<Capability> capabilities() {
    Set<Capability> shared = EnumSet.complementOf(EnumSet.of(Capability.LEAST_SQUARES));
    shared.retainAll(first.capabilities());
    shared.retainAll(second.capabilities());
    return shared;
  }

  @Override
  public int patternCount() {
    return Math.addExact(first.patternCount(), second.patternCount());
  }

  @Override
  public Evaluator newEvaluator() {
    return new SumEvaluator();
  }

  private static void add(double[] term, double[] sum) {
    for (int k = 0; k < sum.length; k++) {
      sum[k] += term[k];
    }
  }

  private final class SumEvaluator implements Evaluator {
    private final Evaluator left = first.newEvaluator();
    private final Evaluator right = second.newEvaluator();
    private final double[] term = new double[dimension()];
    private double[] matrixTerm = new double[0];

    @Override
    public double valueAndGradient(double[] point, double[] gradient) {
      double value = left.valueAndGradient(point, gradient) + right.valueAndGradient(point, term);
      add(term, gradient);
      return value;
    }

    @Override
    public double value(double[] point) {
      return left.value(point) + right.value(point);
    }

    @Override
    public double curvature(double[] direction) {
      return left.curvature(direction) + right.curvature(direction);
    }

    @Override
    public double positiveCurvature(double[] direction) {
      return left.positiveCurvature(direction) + right.positiveCurvature(direction);
    }

    @Override
    public void hessianVector(double[] direction, double[] product) {
      right.hessianVector(direction, term);
      left.hessianVector(direction, product);
      add(term, product);
    }

    @Override
    public void normalMatrix(double[] matrix) {
      left.normalMatrix(matrix);
      if (matrixTerm.length == 0) {
        matrixTerm = new double[matrix.length];
      }
      right.normalMatrix(matrixTerm);
      add(matrixTerm, matrix);
    }

    @Override
    public double rangeGradient(double[] point, int from, int to, double[] gradient) {
      int split = first.patternCount();
      if (to <= split) {
        return left.rangeGradient(point, from, to, gradient);
      }
      if (from >= split) {
        return right.rangeGradient(point, from - split, to - split, gradient);
      }
      double value =
          left.rangeGradient(point, from, split, gradient)
              + right.rangeGradient(point, 0, to - split, term);
      add(term, gradient);
      return value;
    }
  }
}
