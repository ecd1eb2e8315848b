package org.plumbline.benchmarks.race;

import java.util.List;
import org.plumbline.core.objective.Objective;
import org.plumbline.core.objective.Work;
import org.plumbline.core.optimize.Observer;
import org.plumbline.core.optimize.Optimizer;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StopReason;
import org.plumbline.core.optimize.StoppingRule;

/** A contestant that does what a test tells it, and then claims a perfect minimum for no work. */
record Scripted(String name, Script script, List<Optimizer> candidates) implements Optimizer {
  /** Returns the point to end at. */
  interface Script {
    double[] run(Objective objective, double[] start, Observer observer);
  }

  Scripted(String name, Script script) {
    this(name, script, List.of());
  }

  @Override
  public Result minimize(
      Objective objective, double[] start, StoppingRule rule, Observer observer) {
    double[] end = script.run(objective, start, observer);
    return new Result(end, 0, 0, StopReason.CONVERGED, 1, Work.NONE, List.of());
  }
}
