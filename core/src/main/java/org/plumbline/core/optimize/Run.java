package org.plumbline.core.optimize;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.internal.Require;
import org.plumbline.core.internal.Vectors;
import org.plumbline.core.objective.LeastSquares;
import org.plumbline.core.objective.Objective;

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
 * point that is not finite reaches the objective.
 */
public final class Run {
  /**
   * The rounding error allowed for in a computed F, relative to |F|. It is far more than a sum's,
   * since a close fit loses digits in each residual.
   */
  private static final double VALUE_ROUNDING = 1e-10;

  final Objective objective;
  final int dimension;

  /** Multiplies by the optimizer's estimate of (∇²F)⁻¹, which shortens the test of a minimum. */
  @Nullable Consumer<double[]> preconditioner;

  private final CountingEvaluator evaluator;
  private final StoppingRule rule;
  private final Observer observer;
  private final List<Result.Sample> curve = new ArrayList<>();
  private final @Nullable ConvergenceMonitor monitor;
  private final double[] probed;
  private double[] point;
  private double[] gradient;
  private double value;
  private double[] trial;
  private double[] trialGradient;
  private double trialValue;
  private boolean hasTrial;
  private boolean isBound = true;
  private long iterations;
  private @Nullable StopReason reason;

  private Run(CountingEvaluator evaluator, double[] start, StoppingRule rule, Observer observer) {
    this.evaluator = evaluator;
    this.rule = rule;
    this.observer = observer;
    objective = evaluator.objective;
    dimension = start.length;
    point = start.clone();
    gradient = new double[dimension];
    trial = new double[dimension];
    trialGradient = new double[dimension];
    probed = new double[dimension];
    value = evaluator.valueAndGradient(point, gradient);
    monitor = rule.meanSquareGradient() > 0 ? null : new ConvergenceMonitor(this, point);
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
    Require.that(refusal.isEmpty(), "%s %s", optimizer.name(), refusal.orElse(""));
    Run run = new Run(new CountingEvaluator(objective), start, rule, observer);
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
    CountingEvaluator counter = new CountingEvaluator(objective);
    return new Run(counter, point, StoppingRule.DEFAULT, Observer.NONE).assess(sizes);
  }

  /** The slack allows for other probes than the run's own, which give other figures. */
  private StopReason assess(double[] sizes) {
    new ConvergenceMonitor(this, sizes).conclude(StopReason.STALLED, 10);
    return result().reason();
  }

  /** Returns whether the run should take another step. */
  public boolean isActive() {
    return reason == null;
  }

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

  public long iterations() {
    return iterations;
  }

  /**
   * Returns the counting evaluator, which is bound to the point that was evaluated last. Its
   * residuals need an objective that offers {@code LEAST_SQUARES}.
   */
  public LeastSquares evaluator() {
    return evaluator;
  }

  /**
   * Evaluates the trial point {@code point + length * direction}.
   *
   * @return F there; or +∞ if the trial, F or ∇F is not finite, or the run has ended
   */
  public double attempt(double[] direction, double length) {
    Vectors.combine(point, length, Require.length("direction", direction, dimension), trial);
    return attempt(trial);
  }

  /** Evaluates a trial point that is given whole, as {@link #attempt(double[], double)} does. */
  public double attempt(double[] newPoint) {
    System.arraycopy(Require.length("point", newPoint, dimension), 0, trial, 0, dimension);
    hasTrial = true;
    trialValue = evaluate(trial, trialGradient);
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
    isBound = true;
    iterations++;
    arrive(oldValue);
  }

  /** Ends the run, unless it has ended already. */
  public void stop(StopReason why) {
    if (reason == null) {
      reason = why;
    }
  }

  public Result result() {
    if (reason == null) {
      throw new IllegalStateException("the run is still active");
    }
    return new Result(
        point, value, meanSquareGradient(), reason, iterations, evaluator.work(), curve);
  }

  /** Returns the change in F that rounding alone may cause or hide. */
  double rounding() {
    return VALUE_ROUNDING * Math.abs(value);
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
      monitor.conclude(why, 1);
    }
    stop(why);
  }

  /** Takes a last step to the origin if that is a minimum and no higher, and says if it ended. */
  boolean endsAtOrigin(double[] sizes) {
    if (iterations < rule.maxIterations() && mayEvaluate()) {
      isBound = false;
      Run there = new Run(evaluator, new double[dimension], rule, Observer.NONE);
      if (there.value <= value + rounding()
          && there.assess(sizes) == StopReason.CONVERGED
          && Double.isFinite(attempt(there.point))) {
        stop(StopReason.CONVERGED);
        accept();
      }
    }
    return !isActive();
  }

  /** Returns whether the run has ended, or the last trial was too near to try a shorter step. */
  boolean isSearchOver() {
    return !isActive() || (monitor != null && Double.isFinite(trialValue) && monitor.isNear(trial));
  }

  /** Returns F at {@code point + length * direction}, or +∞, and leaves the trial alone. */
  double probe(double[] direction, double length, double[] slopes) {
    Vectors.combine(point, length, direction, probed);
    return evaluate(probed, slopes);
  }

  /** Writes (∇²F)d as a difference of gradients over that length. Returns whether it is finite. */
  boolean difference(double[] direction, double length, double[] product) {
    boolean finite = Double.isFinite(probe(direction, length, product));
    Vectors.add(-1, gradient, product);
    Vectors.scale(1 / length, product, product);
    return finite;
  }

  private double evaluate(double[] at, double[] slopes) {
    isBound = false;
    if (!mayEvaluate() || !Vectors.isBounded(at)) {
      return Double.POSITIVE_INFINITY;
    }
    double found = evaluator.valueAndGradient(at, slopes);
    return Double.isFinite(found) && Vectors.isBounded(slopes) ? found : Double.POSITIVE_INFINITY;
  }

  /** Binds the evaluator to the current point again, after probes or rejected trials. */
  void rebind() {
    if (!isBound && mayEvaluate()) {
      evaluator.value(point);
      isBound = true;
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

  private double meanSquareGradient() {
    return Vectors.dot(gradient, gradient) / dimension;
  }

  private void arrive(double oldValue) {
    // The newest sample stays only until the next, unless it lies 1/32 beyond the one before it.
    long kept = curve.size() < 2 ? -1 : curve.get(curve.size() - 2).iteration();
    if (iterations - 1 < kept + kept / 32) {
      curve.remove(curve.size() - 1);
    }
    curve.add(new Result.Sample(iterations, evaluator.evaluations(), value));
    boolean welcome = observer.proceed(iterations, point, value);
    double meanSquare = meanSquareGradient();
    if (!Double.isFinite(value) || !Double.isFinite(meanSquare)) {
      stop(StopReason.NOT_FINITE);
    } else if (meanSquare < rule.meanSquareGradient()) {
      stop(StopReason.CONVERGED);
    } else if (value <= rule.targetValue()) {
      stop(StopReason.TARGET_REACHED);
    } else if (!welcome) {
      stop(StopReason.OBSERVER);
    } else if (monitor != null) {
      monitor.see(trial, oldValue);
      rebind();
    }
    if (mayEvaluate() && iterations >= rule.maxIterations()) {
      stop(StopReason.BUDGET);
    }
  }
}
