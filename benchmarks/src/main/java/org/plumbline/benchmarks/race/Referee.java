package org.plumbline.benchmarks.race;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CancellationException;
import java.util.function.LongSupplier;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.optimize.Observer;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StopReason;
import org.plumbline.core.optimize.StoppingRule;

/**
 * Watches one run. Whenever the work has grown by 2% it stops the clock and evaluates the point
 * with an evaluator of its own; the values that the optimizer reports are never used.
 */
final class Referee implements Observer {
  /** The race's budget is in work, which the referee enforces. */
  static final StoppingRule RULE = StoppingRule.DEFAULT.withMaxEvaluations(Long.MAX_VALUE);

  private static final double CHECKPOINT_GROWTH = 1.02;

  private final Meter meter;
  private final Evaluator judge;
  private final double budget;
  private final LongSupplier clock;
  private final List<Trace.Checkpoint> checkpoints = new ArrayList<>();
  private final double[] lastPoint;
  private long iterations;
  private double nextCheckpoint;
  private long elapsed;
  private long resumed;

  /** Prepares a run that is asked to stop at the budget, and made to stop at the limit. */
  Referee(Objective objective, double budget, double limit, LongSupplier clock) {
    this.meter = new Meter(objective, limit);
    this.judge = objective.newEvaluator();
    this.budget = budget;
    this.clock = clock;
    lastPoint = new double[objective.dimension()];
  }

  /** Runs within a budget. The iteration in which it runs out may finish, and is charged. */
  static Trace run(Optimizer optimizer, Objective objective, double[] start, double budget) {
    double dearestIteration =
        Tariff.of(objective).normalMatrix() + Tariff.HESSIAN_VECTOR * objective.dimension() + 200;
    return new Referee(objective, budget, budget + dearestIteration, System::nanoTime)
        .watch(optimizer, start);
  }

  Trace watch(Optimizer optimizer, double[] start) {
    double[] copy = start.clone();
    record(start);
    resumed = clock.getAsLong();
    String stop;
    double[] end = lastPoint;
    try {
      Result result = optimizer.minimize(meter, copy, RULE, this);
      elapsed += clock.getAsLong() - resumed;
      end = result.point();
      iterations = result.iterations();
      stop = words(result.reason() == StopReason.OBSERVER ? StopReason.BUDGET : result.reason());
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
      elapsed += clock.getAsLong() - resumed;
      stop = e instanceof Meter.Overdrawn ? words(StopReason.BUDGET) : Trial.ERROR + e;
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("interrupted");
    }
    boolean converged = record(end) && isStationary(end);
    if (!converged && stop.equals(words(StopReason.CONVERGED))) {
      stop = Trial.FALSE_CONVERGENCE;
    }
    return new Trace(checkpoints, lastPoint, stop, converged, iterations, meter.calls());
  }

  @Override
  public boolean proceed(long iteration, double[] point, double value) {
    iterations = iteration;
    if (iteration > 0 && meter.spent() >= nextCheckpoint) {
      elapsed += clock.getAsLong() - resumed;
      record(point);
      nextCheckpoint = Math.nextUp(meter.spent() * CHECKPOINT_GROWTH);
      resumed = clock.getAsLong();
    }
    return meter.spent() < budget;
  }

  /** Adds a checkpoint, and returns whether its value is finite. */
  private boolean record(double[] point) {
    double value = Double.NaN;
    if (isUsable(point)) {
      System.arraycopy(point, 0, lastPoint, 0, point.length);
      value = judge.value(lastPoint);
    }
    boolean finite = Double.isFinite(value);
    checkpoints.add(
        new Trace.Checkpoint(
            elapsed / 1e9, meter.spent(), finite ? value : Double.POSITIVE_INFINITY));
    return finite;
  }

  private boolean isUsable(double[] point) {
    boolean usable = point.length == lastPoint.length;
    for (double entry : point) {
      usable &= Double.isFinite(entry);
    }
    return usable;
  }

  private boolean isStationary(double[] point) {
    double[] gradient = new double[point.length];
    judge.valueAndGradient(point, gradient);
    double sum = 0;
    for (double entry : gradient) {
      sum += entry * entry;
    }
    // The optimizer summed the same squares in another order.
    return sum / point.length < RULE.meanSquareGradient() * (1 + 1e-9);
  }

  private static String words(StopReason reason) {
    return reason.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
