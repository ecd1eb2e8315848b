package org.plumbline.benchmarks.race;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.LongSupplier;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.optimize.Observer;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.Run;
import org.plumbline.core.optimize.StopReason;
import org.plumbline.core.optimize.StoppingRule;

/**
 * Watches one run. Whenever the work has grown by 2% it stops the clock and evaluates the point
 * with an evaluator of its own; the values that the optimizer reports are never used.
 */
final class Judge implements Observer {
  /** The race's budget is in work, which the judge enforces. */
  static final StoppingRule RULE = StoppingRule.DEFAULT.withMaxEvaluations(Long.MAX_VALUE);

  private static final double CHECKPOINT_GROWTH = 1.02;

  /** A run has diverged if it ends above its start by this share, which no rounding explains. */
  private static final double RISE = 1e-6;

  private final MeteredObjective meter;
  private final Evaluator judge;
  private final Objective objective;
  private final LongSupplier clock;
  private final List<Trace.Checkpoint> checkpoints = new ArrayList<>();
  private final double[] lastPoint;
  private final double[] sizes;
  private long iterations;
  private double nextCheckpoint;
  private long elapsed;
  private long resumed;

  /** Prepares a run that is asked to stop at the budget, and made to stop at the limit. */
  Judge(Objective objective, double budget, double limit, LongSupplier clock) {
    this.meter = new MeteredObjective(objective, budget, limit);
    this.judge = objective.newEvaluator();
    this.objective = objective;
    this.clock = clock;
    lastPoint = new double[objective.dimension()];
    sizes = new double[objective.dimension()];
  }

  /** Runs within a budget. The iteration in which it runs out may finish, and is charged. */
  static Trace run(Optimizer optimizer, Objective objective, double[] start, double budget) {
    double dearestIteration =
        Prices.of(objective).normalMatrix() + Prices.HESSIAN_VECTOR * objective.dimension() + 200;
    LongSupplier clock = () -> System.nanoTime() - uncharged(optimizer) - uncharged(objective);
    return new Judge(objective, budget, budget + dearestIteration, clock).watch(optimizer, start);
  }

  private static long uncharged(Object party) {
    return party instanceof OffClock waiting ? waiting.uncharged() : 0;
  }

  Trace watch(Optimizer optimizer, double[] start) {
    double[] copy = start.clone();
    record(start);
    resumed = clock.getAsLong();
    StopReason claim = StopReason.BUDGET;
    String error = null;
    double[] end = lastPoint;
    try {
      Result result = optimizer.minimize(meter, copy, RULE, this);
      elapsed += clock.getAsLong() - resumed;
      end = result.point();
      iterations = result.iterations();
      claim = result.reason();
    } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
      elapsed += clock.getAsLong() - resumed;
      if (!(e instanceof MeteredObjective.Overdrawn)) {
        error = optimizer instanceof OffClock ? String.valueOf(e.getMessage()) : e.toString();
      }
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("interrupted");
    }
    StopReason found = record(end) ? Run.assess(objective, end, sizes) : StopReason.NOT_FINITE;
    Ending ending = error == null ? ending(claim, found) : Ending.ERROR;
    boolean converged =
        error == null && found == StopReason.CONVERGED && claim != StopReason.PLATEAU;
    return new Trace(checkpoints, lastPoint, ending, error, converged, iterations, meter.calls());
  }

  private Ending ending(StopReason claim, StopReason found) {
    double first = checkpoints.get(0).value();
    if (checkpoints.get(checkpoints.size() - 1).value() > first + RISE * Math.abs(first)) {
      return Ending.DIVERGED;
    }
    return switch (claim) {
      case CONVERGED, STALLED ->
          switch (found) {
            case CONVERGED -> Ending.CONVERGED;
            case PLATEAU -> Ending.PLATEAU;
            default -> claim == StopReason.STALLED ? Ending.STALLED : Ending.FALSE_CONVERGENCE;
          };
      case PLATEAU -> Ending.PLATEAU;
      case NOT_FINITE -> Ending.NOT_FINITE;
      case BUDGET, OBSERVER, TARGET_REACHED, INTERRUPTED -> Ending.BUDGET;
    };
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
    return meter.spent() < meter.budget();
  }

  /** Adds a checkpoint, and returns whether its value is finite. */
  private boolean record(double[] point) {
    double value = Double.NaN;
    if (isUsable(point)) {
      System.arraycopy(point, 0, lastPoint, 0, point.length);
      Arrays.setAll(sizes, k -> Math.max(sizes[k], Math.abs(point[k])));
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
}
