package org.plumbline.benchmarks.race;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.math3.exception.ConvergenceException;
import org.apache.commons.math3.fitting.leastsquares.LeastSquaresBuilder;
import org.apache.commons.math3.fitting.leastsquares.LevenbergMarquardtOptimizer;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.objective.NetworkObjective;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.optimize.Observer;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.Run;
import org.plumbline.core.optimize.StopReason;
import org.plumbline.core.optimize.StoppingRule;

/**
 * The outside contestant: Commons Math's Levenberg-Marquardt, a port of MINPACK's. Its own stopping
 * tolerances are off; the common rule ends it, at the price of one gradient an iteration.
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
    Objective inner = objective instanceof Meter meter ? meter.inner() : objective;
    if (!(inner instanceof NetworkObjective known)
        || known.network().output() != OutputKind.LINEAR
        || !known.noise().isNone()
        || (known.mu() > 0 && known.penalty() != Penalty.SQUARED)) {
      return Optional.of("needs a network's plain sum of squares");
    }
    long rows = (long) known.patternCount() * known.network().outputs() + known.dimension();
    return rows * known.dimension() <= maxEntries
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
    Meter meter =
        objective instanceof Meter given ? given : new Meter(objective, Double.POSITIVE_INFINITY);
    Run run = Run.start(this, meter, start, rule, observer);
    if (run.isActive()) {
      NetworkResiduals residuals = new NetworkResiduals((NetworkObjective) meter.inner(), meter);
      LeastSquaresBuilder problem =
          new LeastSquaresBuilder()
              .start(start)
              .model(residuals)
              .target(new double[residuals.count()])
              .lazyEvaluation(true)
              .maxEvaluations(Integer.MAX_VALUE)
              .maxIterations(Integer.MAX_VALUE)
              .checker((iteration, previous, current) -> follow(run, current.getPoint().toArray()));
      solve(problem, run);
    }
    Result result = run.result();
    return new Result(
        result.point(),
        result.value(),
        result.meanSquareGradient(),
        result.reason(),
        result.iterations(),
        meter.calls(),
        result.curve());
  }

  private static void solve(LeastSquaresBuilder problem, Run run) {
    try {
      new LevenbergMarquardtOptimizer()
          .withCostRelativeTolerance(0)
          .withParameterRelativeTolerance(0)
          .withOrthoTolerance(0)
          .optimize(problem.build());
      run.stop(StopReason.STALLED);
    } catch (ConvergenceException noFurtherProgress) {
      run.stop(StopReason.STALLED);
    } catch (IllegalArgumentException notFinite) {
      run.stop(StopReason.NOT_FINITE);
    }
  }

  /** Moves the run to the library's new point, and returns whether the run has ended. */
  private static boolean follow(Run run, double[] point) {
    double[] step = new double[point.length];
    Arrays.setAll(step, k -> point[k] - run.point()[k]);
    run.attempt(step, 1);
    run.accept();
    return !run.isActive();
  }
}
