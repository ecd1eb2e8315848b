package org.plumbline.core.optimize;

import java.util.List;
import java.util.stream.DoubleStream;
import org.plumbline.core.internal.Require;
import org.plumbline.core.objective.Objective;

/**
 * Fahlman's Quickprop: each weight jumps to the minimum of the parabola through its last two
 * slopes, Δ = Δ' g / (g' - g), growing by at most 1.75, plus a gradient step while the slope keeps
 * its sign.
 *
 * <p>As published it often diverges, so it has BP's safeguard: a step is halved until F falls. A
 * jump that does not lead down gives way to a gradient step.
 */
public final class Quickprop implements Optimizer {
  private static final double MAX_GROWTH = 1.75;

  private final double rate;

  private Quickprop(double rate) {
    this.rate = rate;
  }

  /** Returns the method with a rate of 0.01. */
  public static Quickprop standard() {
    return withRate(0.01);
  }

  /** Returns the method with this rate at the start. */
  public static Quickprop withRate(double rate) {
    return new Quickprop(Require.positive("rate", rate));
  }

  @Override
  public String name() {
    return "quickprop";
  }

  @Override
  public String settings() {
    return "rate=" + rate;
  }

  @Override
  public List<Optimizer> candidates() {
    return DoubleStream.of(1e-5, 1e-4, 1e-3, 1e-2, 1e-1)
        .<Optimizer>mapToObj(Quickprop::withRate)
        .toList();
  }

  @Override
  public Result minimize(
      Objective objective, double[] start, StoppingRule rule, Observer observer) {
    Run run = Run.start(this, objective, start, rule, observer);
    double[] previous = new double[start.length];
    double[] step = new double[start.length];
    while (run.isActive()) {
      double[] gradient = run.gradient();
      for (int k = 0; k < step.length; k++) {
        step[k] = jump(gradient[k], previous[k], step[k]);
        previous[k] = gradient[k];
      }
      if (!(Vectors.dot(gradient, step) < 0)) {
        Vectors.scale(-rate, gradient, step);
      }
      Vectors.scale(Backtracking.halve(run, step), step, step);
    }
    return run.result();
  }

  private double jump(double slope, double lastSlope, double lastStep) {
    if (lastStep == 0 || lastSlope * lastStep >= 0) {
      return -rate * slope;
    }
    double ratio = slope / lastSlope;
    double growth = ratio < MAX_GROWTH / (1 + MAX_GROWTH) ? ratio / (1 - ratio) : MAX_GROWTH;
    return growth * lastStep - (ratio > 0 ? rate * slope : 0);
  }
}
