package com.example.plugin;

import java.util.Arrays;
import java.util.List;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.optimize.Observer;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.Run;
import org.plumbline.core.optimize.StoppingRule;

/**
 * An optimizer of your own: Rprop. Each parameter moves against the sign of its slope, by a step
 * that grows by 1.2 while the sign holds. When the sign changes, the step is halved and rests once.
 */
public final class Rprop implements Optimizer {
  private final double firstStep;

  /** ServiceLoader needs a public constructor without arguments. */
  public Rprop() {
    this(0.01);
  }

  private Rprop(double firstStep) {
    this.firstStep = firstStep;
  }

  @Override
  public String name() {
    return "rprop";
  }

  @Override
  public String settings() {
    return "step=" + firstStep;
  }

  /** The race tries up to five of these on each problem, and enters the best. */
  @Override
  public List<Optimizer> candidates() {
    return List.of(new Rprop(0.001), new Rprop(0.01), new Rprop(0.1));
  }

  @Override
  public Result minimize(
      Objective objective, double[] start, StoppingRule rule, Observer observer) {
    Run run = Run.start(this, objective, start, rule, observer);
    double[] sizes = new double[start.length];
    Arrays.fill(sizes, firstStep);
    double[] step = new double[start.length];
    while (run.isActive()) {
      for (int k = 0; k < step.length; k++) {
        double downhill = -Math.signum(run.gradient()[k]);
        double agreement = downhill * step[k];
        sizes[k] = Math.min(1, sizes[k] * (agreement > 0 ? 1.2 : agreement < 0 ? 0.5 : 1));
        step[k] = agreement < 0 ? 0 : downhill * sizes[k];
      }
      run.attempt(step, 1);
      run.accept();
    }
    return run.result();
  }
}
