package org.plumbline.core.optimize;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.internal.Require;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.LeastSquares;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.optimize.internal.CountingEvaluator;

/**
 * One minimization in progress: the current point, a trial point, the stopping rule, the counts and
 * the curve. An {@link Optimizer} only has to choose steps. Gradient descent is:
 *
 * <pre>{@code
 * Run run = Run.start(this, objective, start, rule, observer);
 * while (run.isActive()) {
 *   run.attempt(run.gradient(), -rate);
 *   run.accept();
 * }
 * return run.result();
 * }</pre>
 *
 * <p>The arrays that it returns are its own: read them, and ask again after {@link #accept}. No
 * step allocates, and no point that is not finite reaches the objective.
 */
public final class Run {
  /**
   * The rounding error allowed for in a computed F, relative to |F|. It is far more than a sum's,
   * since a close fit loses digits in each residual.
   */
  private static final double VALUE_ROUNDING = 1e-10;

  private final CountingEvaluator evaluator;
  private final StoppingRule rule;
  private final Observer observer;
  private final CurveRecorder curve = new CurveRecorder();
  private final @Nullable ConvergenceMonitor monitor;
  private final double[] probed;
  private double[] point;
  private double[] gradient;
  private double value;
  private double squaredGradient;
  private double[] trial;
  private double[] trialGradient;
  private double trialValue;
  private double trialSquaredGradient;
  private boolean hasTrial;
  private long iterations;
  private @Nullable StopReason reason;

  private Run(Objective objective, double[] start, StoppingRule rule, Observer observer) {
    this.evaluator = new CountingEvaluator(objective.newEvaluator());
    this.rule = rule;
    this.observer = observer;
    point = start.clone();
    gradient = new double[start.length];
    trial = new double[start.length];
    trialGradient = new double[start.length];
    probed = new double[start.length];
    value = evaluator.valueAndGradient(point, gradient);
    squaredGradient = Vectors.dot(gradient, gradient);
    monitor = rule.meanSquareGradient() > 0 ? null : new ConvergenceMonitor(this, start.length);
  }

  /** Checks the arguments of {@link Optimizer#minimize}, and evaluates the start. */
  public static Run start(
      Optimizer optimizer,
      Objective objective,
      double[] start,
      StoppingRule rule,
      Observer observer) {
    Require.finite("start", start, Require.atLeast("dimension", objective.dimension(), 1));
    Optional<String> refusal = optimizer.refusal(objective);
    if (refusal.isPresent()) {
      throw new IllegalArgumentException(optimizer.name() + " " + refusal.get());
    }
    Run run = new Run(objective, start, rule, observer);
    run.arrive(run.value);
    return run;
  }

  /**
   * Judges where someone else's run ended by the default test.
   *
   * @param sizes the largest |x_k| of that run
   * @return CONVERGED, PLATEAU, or STALLED if the point is not level
   */
  public static StopReason assess(Objective objective, double[] point, double[] sizes) {
    Run run = new Run(objective, point, StoppingRule.DEFAULT, Observer.NONE);
    return new ConvergenceMonitor(run, point.length).assess(sizes);
  }

  /** Returns whether the run should take another step. */
  public boolean isActive() {
    return reason == null;
  }

  /** Returns the current point. */
  public double[] point() {
    return point;
  }

  /** Returns ∇F at the current point. */
  public double[] gradient() {
    return gradient;
  }

  /** Returns F at the current point. */
  public double value() {
    return value;
  }

  /** Returns the steps accepted so far. */
  public long iterations() {
    return iterations;
  }

  /** Returns the counting evaluator. It is bound to the point that was evaluated last. */
  public Evaluator evaluator() {
    return evaluator;
  }

  /**
   * Evaluates the trial point {@code point + length * direction}.
   *
   * @return F there; or +∞ if the trial, F or ∇F is not finite, or the run has ended
   */
  public double attempt(double[] direction, double length) {
    Require.length("direction", direction, point.length);
    Vectors.combine(point, length, direction, trial);
    return evaluateTrial();
  }

  /** Evaluates a trial point that is given whole, as {@link #attempt(double[], double)} does. */
  public double attempt(double[] newPoint) {
    Require.length("point", newPoint, point.length);
    System.arraycopy(newPoint, 0, trial, 0, point.length);
    return evaluateTrial();
  }

  private double evaluateTrial() {
    hasTrial = true;
    trialValue = Double.POSITIVE_INFINITY;
    if (mayEvaluate() && Vectors.isBounded(trial)) {
      double found = evaluator.valueAndGradient(trial, trialGradient);
      trialSquaredGradient = Vectors.dot(trialGradient, trialGradient);
      if (Double.isFinite(found) && Double.isFinite(trialSquaredGradient)) {
        trialValue = found;
      }
    }
    return trialValue;
  }

  /** Returns ∇F at the last trial, if its value was finite. */
  public double[] trialGradient() {
    return trialGradient;
  }

  /**
   * Moves to the last trial and applies the rule. A trial that was not finite ends the run.
   *
   * @throws IllegalStateException if there was no {@link #attempt} since the last step
   */
  public void accept() {
    if (!hasTrial) {
      throw new IllegalStateException("there is no trial to accept: call attempt before each step");
    }
    hasTrial = false;
    if (trialValue == Double.POSITIVE_INFINITY) {
      stop(StopReason.NOT_FINITE);
      return;
    }
    double[] oldPoint = point;
    double[] oldGradient = gradient;
    point = trial;
    gradient = trialGradient;
    trial = oldPoint;
    trialGradient = oldGradient;
    double oldValue = value;
    value = trialValue;
    squaredGradient = trialSquaredGradient;
    iterations++;
    arrive(oldValue);
  }

  /** Ends the run, unless it has ended already. */
  public void stop(StopReason why) {
    if (reason == null) {
      reason = why;
    }
  }

  /** Returns the result of a run that has ended. */
  public Result result() {
    if (reason == null) {
      throw new IllegalStateException("the run is still active");
    }
    return new Result(
        point,
        value,
        squaredGradient / point.length,
        reason,
        iterations,
        evaluator.work(),
        curve.samples());
  }

  /** Returns the change in F that rounding alone may cause or hide. */
  double rounding() {
    return VALUE_ROUNDING * Math.abs(value);
  }

  /** Returns whether rounding hides both the promised decrease and the last trial's increase. */
  boolean isWithinRounding(double promisedDecrease) {
    return promisedDecrease <= rounding() && trialValue <= value + rounding();
  }

  /**
   * Returns F(trial) - F(point). Where rounding hides that, the trapezoid rule on the two gradients
   * gives it, as in Hager and Zhang's approximate Wolfe conditions.
   */
  double rise() {
    if (Math.abs(trialValue - value) > rounding()) {
      return trialValue - value;
    }
    double sum = 0;
    for (int k = 0; k < point.length; k++) {
      sum += (trial[k] - point[k]) * (trialGradient[k] + gradient[k]);
    }
    return sum / 2;
  }

  /**
   * Ends a run that finds no way down. Unless the rule finds the point level, the run has stalled,
   * or has met a NaN if the last trial did.
   */
  public void giveUp() {
    StopReason why = Double.isFinite(trialValue) ? StopReason.STALLED : StopReason.NOT_FINITE;
    if (monitor != null) {
      monitor.conclude(why);
    }
    stop(why);
  }

  /** Returns whether the last trial was so near that a search need not try a shorter step. */
  boolean isTrialNegligible() {
    return monitor != null && Double.isFinite(trialValue) && monitor.isNear(trial);
  }

  /** Writes ∇F at the point plus a shift, leaving the trial alone. Returns whether it is finite. */
  boolean probe(double[] shift, double[] found) {
    Vectors.combine(point, 1, shift, probed);
    return mayEvaluate()
        && Vectors.isBounded(probed)
        && Double.isFinite(evaluator.valueAndGradient(probed, found))
        && Vectors.isBounded(found);
  }

  /** Returns F at {@code point + length * direction}, or NaN, leaving the trial alone. */
  double valueAlong(double[] direction, double length) {
    Vectors.combine(point, length, direction, probed);
    return mayEvaluate() && Vectors.isBounded(probed) ? evaluator.value(probed) : Double.NaN;
  }

  /** Returns the evaluator of an objective that offers {@code LEAST_SQUARES}. */
  public LeastSquares leastSquares() {
    return evaluator;
  }

  /** Binds the evaluator to the current point again, after rejected trials. */
  void rebind() {
    if (mayEvaluate()) {
      evaluator.value(point);
    }
  }

  /** Right after {@link #accept}, writes the step taken and the change of the gradient. */
  void lastPair(double[] step, double[] change) {
    Vectors.combine(point, -1, trial, step);
    Vectors.combine(gradient, -1, trialGradient, change);
  }

  long evaluationsLeft() {
    return rule.maxEvaluations() - evaluator.evaluations();
  }

  /** Ends the run on an interrupt or a spent budget, and returns whether it is still active. */
  boolean mayEvaluate() {
    if (Thread.currentThread().isInterrupted()) {
      stop(StopReason.INTERRUPTED);
    } else if (evaluationsLeft() <= 0) {
      stop(StopReason.BUDGET);
    }
    return isActive();
  }

  private void arrive(double oldValue) {
    curve.add(iterations, evaluator.evaluations(), value);
    boolean welcome = observer.proceed(iterations, point, value);
    if (!Double.isFinite(value) || !Double.isFinite(squaredGradient)) {
      stop(StopReason.NOT_FINITE);
    } else if (squaredGradient / point.length < rule.meanSquareGradient()) {
      stop(StopReason.CONVERGED);
    } else if (value <= rule.targetValue()) {
      stop(StopReason.TARGET_REACHED);
    } else if (!welcome) {
      stop(StopReason.OBSERVER);
    } else if (monitor != null) {
      if (iterations == 0) {
        monitor.start();
      } else {
        monitor.step(trial, oldValue);
      }
      if (squaredGradient == 0) {
        monitor.conclude(StopReason.STALLED);
      }
    }
    if (mayEvaluate() && iterations >= rule.maxIterations()) {
      stop(StopReason.BUDGET);
    }
  }
}
