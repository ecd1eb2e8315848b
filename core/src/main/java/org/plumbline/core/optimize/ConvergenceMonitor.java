package org.plumbline.core.optimize;

import static org.plumbline.core.optimize.Stationarity.LAST_DIGITS;
import static org.plumbline.core.optimize.Stationarity.NEGLIGIBLE;

import org.plumbline.core.internal.Vectors;

/**
 * Decides when a run under the default rule is worth a probe of {@link Stationarity}, and ends it
 * as converged, on a plateau or stalled.
 */
final class ConvergenceMonitor {
  /** A level point that is no minimum is probed again when its slope has fallen by this factor. */
  private static final double TIGHTENING = 1e-2;

  private static final int PROBES_OF_A_PLATEAU = 3;

  /** The steps within rounding, to no new lowest value or slope, after which a run has stalled. */
  private static final int PATIENCE = 200;

  private final Run run;
  private final Stationarity stationarity;
  private final double startValue;
  private double lowestValue = Double.POSITIVE_INFINITY;
  private double lowestSlope = Double.POSITIVE_INFINITY;
  private int idleSteps;
  private long negligibleSteps;
  private int failedProbes;
  private double probedValue;
  private double probedSlope;
  private long probedStep;

  ConvergenceMonitor(Run run, double[] sizes) {
    this.run = run;
    stationarity = new Stationarity(run, sizes);
    startValue = run.value();
  }

  /** Sees the start, or the point after a step from {@code last}. */
  void see(double[] last, double lastValue) {
    double slope = stationarity.slope();
    if (run.iterations() > 0) {
      seeStep(last, lastValue, slope);
    }
    if (Vectors.norm(run.gradient()) == 0) {
      conclude(StopReason.STALLED, 1);
    }
  }

  private void seeStep(double[] last, double lastValue, double slope) {
    double value = run.value();
    if (probedValue - value > 1e-6 * Math.abs(value)) {
      failedProbes = 0;
    }
    boolean creeping = stationarity.isNear(last, NEGLIGIBLE);
    // A constant in F must not loosen the test, so the fall of F counts where that is less than F.
    double height = Math.min(Math.abs(value), startValue - value);
    boolean due =
        failedProbes == 0
            || slope < TIGHTENING * probedSlope
            || run.iterations() > probedStep + PATIENCE;
    if (due && Stationarity.isLevel(slope, height)) {
      examine(slope);
    } else if (creeping && Long.bitCount(++negligibleSteps) == 1) {
      boolean falling = lastValue - value > run.rounding();
      if (stationarity.isLevelToRounding(LAST_DIGITS, falling ? 0 : LAST_DIGITS)) {
        examine(slope);
      }
    }
    if (value < lowestValue || slope < lowestSlope) {
      lowestValue = Math.min(lowestValue, value);
      lowestSlope = Math.min(lowestSlope, slope);
      idleSteps = 0;
    } else if ((Math.abs(value - lastValue) <= run.rounding() || creeping)
        && ++idleSteps >= PATIENCE) {
      conclude(StopReason.STALLED, 1);
    }
  }

  /** Ends the run, with the given reason unless its point is level within so much slack. */
  void conclude(StopReason otherwise, double slack) {
    if (Stationarity.isLevel(stationarity.slope(), 10 * slack * Math.abs(run.value()))
        || stationarity.isLevelToRounding(slack * NEGLIGIBLE, slack * slack * LAST_DIGITS)) {
      run.stop(stationarity.isMinimum() ? StopReason.CONVERGED : StopReason.PLATEAU);
    }
    run.stop(otherwise);
  }

  /** Returns whether a point is too near the current one to lead anywhere. */
  boolean isNear(double[] other) {
    return stationarity.isNear(other, Math.ulp(1.0));
  }

  private void examine(double slope) {
    if (stationarity.isMinimum()) {
      run.stop(StopReason.CONVERGED);
    } else if (++failedProbes >= PROBES_OF_A_PLATEAU) {
      run.stop(StopReason.PLATEAU);
    }
    probedValue = run.value();
    probedSlope = slope;
    probedStep = run.iterations();
  }
}
