package org.plumbline.benchmarks.race;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.plumbline.core.objective.BfgsMatrix;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.LeastSquares;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.Work;
import org.plumbline.core.optimize.CountingEvaluator;

/**
 * The objective as one run sees it. It counts the calls to all its evaluators, so no contestant is
 * taken at its word, and it ends a run that goes on past a limit.
 */
public final class MeteredObjective implements Objective {
  /** Thrown through an optimizer that spends more than the limit. */
  static final class Overdrawn extends RuntimeException {
    private static final long serialVersionUID = 1;

    Overdrawn() {
      super("the budget is spent", null, false, false);
    }
  }

  private final Objective inner;
  private final Prices prices;
  private final double limit;
  private final double budget;
  private final List<CountingEvaluator> counters = new ArrayList<>();
  private double spent;

  MeteredObjective(Objective inner, double budget, double limit) {
    this.inner = inner;
    this.prices = Prices.of(inner);
    this.budget = budget;
    this.limit = limit;
  }

  /** Returns the work that the run may spend. */
  public double budget() {
    return budget;
  }

  /** Returns the work spent so far. */
  public double spent() {
    return spent;
  }

  Work calls() {
    return new Work(
        total(Work::values),
        total(Work::gradients),
        total(Work::curvatures),
        total(Work::hessianVectors),
        total(Work::normalMatrices),
        total(Work::rangePatterns));
  }

  private long total(ToLongFunction<Work> count) {
    return counters.stream().map(CountingEvaluator::work).mapToLong(count).sum();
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
  public BfgsMatrix newBfgsMatrix() {
    return inner.newBfgsMatrix();
  }

  @Override
  public int patternCount() {
    return inner.patternCount();
  }

  @Override
  public Evaluator newEvaluator() {
    CountingEvaluator counter = new CountingEvaluator(inner);
    counters.add(counter);
    return new Metered(counter);
  }

  private final class Metered implements LeastSquares {
    private final LeastSquares evaluator;

    Metered(LeastSquares evaluator) {
      this.evaluator = evaluator;
    }

    @Override
    public double valueAndGradient(double[] point, double[] gradient) {
      charge(Prices.GRADIENT);
      return evaluator.valueAndGradient(point, gradient);
    }

    @Override
    public double value(double[] point) {
      charge(Prices.VALUE);
      return evaluator.value(point);
    }

    @Override
    public double curvature(double[] direction) {
      charge(Prices.CURVATURE);
      return evaluator.curvature(direction);
    }

    @Override
    public double positiveCurvature(double[] direction) {
      charge(Prices.CURVATURE);
      return evaluator.positiveCurvature(direction);
    }

    @Override
    public void hessianVector(double[] direction, double[] product) {
      charge(Prices.HESSIAN_VECTOR);
      evaluator.hessianVector(direction, product);
    }

    @Override
    public void normalMatrix(double[] matrix) {
      charge(prices.normalMatrix());
      evaluator.normalMatrix(matrix);
    }

    @Override
    public int residualCount() {
      return evaluator.residualCount();
    }

    @Override
    public void residuals(double[] residuals) {
      evaluator.residuals(residuals);
    }

    @Override
    public void jacobian(Block block) {
      charge(prices.normalMatrix());
      evaluator.jacobian(block);
    }

    @Override
    public double rangeGradient(double[] point, int from, int to, double[] gradient) {
      charge(prices.pattern() * Math.max(1, to - from));
      return evaluator.rangeGradient(point, from, to, gradient);
    }
  }
}
