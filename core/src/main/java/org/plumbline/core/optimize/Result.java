package org.plumbline.core.optimize;

import java.util.List;
import org.plumbline.core.objective.Work;

/**
 * How a run ended.
 *
 * @param point the last point accepted, whose entries are always finite
 * @param value F at that point; finite unless it was not at the start
 * @param meanSquareGradient |∇F|² / N at that point
 * @param reason why the run ended
 * @param iterations the steps taken
 * @param work the calls made to the objective
 * @param curve the start, the first 64 iterations, later ones about 3% apart, and the last
 */
public record Result(
    double[] point,
    double value,
    double meanSquareGradient,
    StopReason reason,
    long iterations,
    Work work,
    List<Sample> curve) {
  /** The value after an iteration, and the evaluations spent until then. */
  public record Sample(long iteration, long evaluations, double value) {}

  public Result {
    point = point.clone();
    curve = List.copyOf(curve);
  }

  /** Returns a copy of the point. */
  @Override
  public double[] point() {
    return point.clone();
  }

  public boolean converged() {
    return reason == StopReason.CONVERGED;
  }
}
