package org.plumbline.benchmarks.race;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.math3.exception.ConvergenceException;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresBuilder;
import org.apache.commons.math3.fitting.leastsquares.LevenbergMarquardtOptimizer;
import org.apache.commons.math3.fitting.leastsquares.ValueAndJacobianFunction;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.util.Pair;
import org.plumbline.core.objective.Capability;
import org.plumbline.core.objective.LeastSquares;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.optimize.Observer;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.Run;
import org.plumbline.core.optimize.StopReason;
import org.plumbline.core.optimize.StoppingRule;

/**
 * Commons Math's Levenberg-Marquardt, a port of MINPACK's. Its own stopping tolerances are off; the
 * common rule ends it, at the price of one gradient an iteration.
 */
final class CommonsLevenberg implements Optimizer {
  /** It factors the whole Jacobian in scalar code, which would take most of a default race. */
  static final Optimizer ON_SMALL_PROBLEMS = new CommonsLevenberg(5_000, "; name it to run it");

  /** The Jacobian and the library's copies of it then take about 300 MB. */
  static final Optimizer ON_ANY_SIZE = new CommonsLevenberg(10_000_000, "");

  private final long maxEntries;
  private final String advice;

  private CommonsLevenberg(long maxEntries, String advice) {
    this.maxEntries = maxEntries;
    this.advice = advice;
  }

  @Override
  public String name() {
    return "commons-lm";
  }

  @Override
  public Optional<String> refusal(Objective objective) {
    if (!objective.capabilities().contains(Capability.LEAST_SQUARES)) {
      return Optional.of("needs residuals with their Jacobian");
    }
    long rows = ((LeastSquares) objective.newEvaluator()).residualCount();
    return rows * objective.dimension() <= maxEntries
        ? Optional.empty()
        : Optional.of(
            String.format(
                Locale.ROOT,
                "left out, as its Jacobian has over %,d entries%s",
                maxEntries,
                advice));
  }

  @Override
  public Result minimize(
      Objective objective, double[] start, StoppingRule rule, Observer observer) {
    Run run = Run.start(this, objective, start, rule, observer);
    if (run.isActive()) {
      Residuals residuals = new Residuals(run.evaluator());
      LeastSquaresBuilder problem =
          new LeastSquaresBuilder()
              .start(start)
              .model(residuals)
              .target(new double[residuals.values.length])
              .lazyEvaluation(true)
              .maxEvaluations(Integer.MAX_VALUE)
              .maxIterations(Integer.MAX_VALUE)
              .checker((iteration, previous, current) -> follow(run, current.getPoint().toArray()));
      solve(problem, run);
    }
    return run.result();
  }

  private static void solve(LeastSquaresBuilder problem, Run run) {
    try {
      new LevenbergMarquardtOptimizer()
          .withCostRelativeTolerance(0)
          .withParameterRelativeTolerance(0)
          .withOrthoTolerance(0)
          .optimize(problem.build());
      run.giveUp();
    } catch (ConvergenceException noFurtherProgress) {
      run.giveUp();
    } catch (IllegalArgumentException notFinite) {
      run.stop(StopReason.NOT_FINITE);
    }
  }

  /** Moves the run to the library's new point, and returns whether the run has ended. */
  private static boolean follow(Run run, double[] point) {
    run.attempt(point);
    run.accept();
    return !run.isActive();
  }

  /** The library asks for a Jacobian only where the run stands, so the evaluator is bound there. */
  private static final class Residuals implements ValueAndJacobianFunction {
    private final LeastSquares evaluator;
    private final double[] values;
    private double[] known = {};
    private int filled;

    Residuals(LeastSquares evaluator) {
      this.evaluator = evaluator;
      values = new double[evaluator.residualCount()];
    }

    @Override
    public RealVector computeValue(double[] point) {
      if (!Arrays.equals(point, known)) {
        known = point.clone();
        evaluator.value(point);
        evaluator.residuals(values);
      }
      return new ArrayRealVector(values);
    }

    @Override
    public RealMatrix computeJacobian(double[] point) {
      double[][] rows = new double[values.length][point.length];
      filled = 0;
      evaluator.jacobian(
          (columns, count) -> {
            for (int i = 0; i < count; i++, filled++) {
              for (int k = 0; k < point.length; k++) {
                rows[filled][k] = columns[k][i];
              }
            }
          });
      return new Array2DRowRealMatrix(rows, false);
    }

    @Override
    public Pair<RealVector, RealMatrix> value(RealVector point) {
      return Pair.create(computeValue(point.toArray()), computeJacobian(point.toArray()));
    }
  }
}
