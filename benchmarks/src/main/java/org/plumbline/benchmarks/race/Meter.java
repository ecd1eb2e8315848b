package org.plumbline.benchmarks.race;

import java.util.Set;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.Work;

/**
 * The objective as one run sees it. It counts the calls to all its evaluators, so no contestant is
 * taken at its word, and it ends a run that goes on past a limit.
 */
final class Meter implements Objective {
  /** Thrown through an optimizer that spends more than the limit. */
  static final class Overdrawn extends RuntimeException {
    private static final long serialVersionUID = 1;

    Overdrawn() {
      super("the budget is spent", null, false, false);
    }
  }

  private final Objective inner;
  private final Tariff tariff;
  private final double limit;
  private double spent;
  private long values;
  private long gradients;
  private long curvatures;
  private long hessianVectors;
  private long normalMatrices;
  private long rangePatterns;

  Meter(Objective inner, double limit) {
    this.inner = inner;
    this.tariff = Tariff.of(inner);
    this.limit = limit;
  }

  Objective inner() {
    return inner;
  }

  double spent() {
    return spent;
  }

  Work calls() {
    return new Work(values, gradients, curvatures, hessianVectors, normalMatrices, rangePatterns);
  }

  void chargeValue() {
    charge(Tariff.VALUE);
    values++;
  }

  void chargeNormalMatrix() {
    charge(tariff.normalMatrix());
    normalMatrices++;
  }

  private void charge(double price) {
    if (spent >= limit) {
      throw new Overdrawn();
    }
    spent += price;
  }

  @Override
  public int dimension() {
    return inner.dimension();
  }

  @Override
  public Set<Capability> capabilities() {
    return inner.capabilities();
  }

  @Override
  public int patternCount() {
    return inner.patternCount();
  }

  @Override
  public Evaluator newEvaluator() {
    return new Metered(inner.newEvaluator());
  }

  private final class Metered implements Evaluator {
    private final Evaluator evaluator;

    Metered(Evaluator evaluator) {
      this.evaluator = evaluator;
    }

    @Override
    public double valueAndGradient(double[] point, double[] gradient) {
      charge(Tariff.GRADIENT);
      gradients++;
      return evaluator.valueAndGradient(point, gradient);
    }

    @Override
    public double value(double[] point) {
      chargeValue();
      return evaluator.value(point);
    }

    @Override
    public double curvature(double[] direction) {
      charge(Tariff.CURVATURE);
      curvatures++;
      return evaluator.curvature(direction);
    }

    @Override
    public double positiveCurvature(double[] direction) {
      charge(Tariff.CURVATURE);
      curvatures++;
      return evaluator.positiveCurvature(direction);
    }

    @Override
    public void hessianVector(double[] direction, double[] product) {
      charge(Tariff.HESSIAN_VECTOR);
      hessianVectors++;
      evaluator.hessianVector(direction, product);
    }

    @Override
    public void normalMatrix(double[] matrix) {
      chargeNormalMatrix();
      evaluator.normalMatrix(matrix);
    }

    @Override
    public double rangeGradient(double[] point, int from, int to, double[] gradient) {
      charge(tariff.pattern() * Math.max(1, to - from));
      rangePatterns += to - from;
      return evaluator.rangeGradient(point, from, to, gradient);
    }
  }
}
