package org.plumbline.core.optimize;

import java.util.function.Consumer;
import org.plumbline.core.objective.Objective;

/** An optimizer that is given by the steps that it takes on a {@link Run}, until that ends. */
class SteppingMethod implements Optimizer {
  private final String name;
  private final String settings;
  private final Consumer<Run> steps;

  SteppingMethod(String name, String settings, Consumer<Run> steps) {
    this.name = name;
    this.settings = settings;
    this.steps = steps;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String settings() {
    return settings;
  }

  @Override
  public Result minimize(
      Objective objective, double[] start, StoppingRule rule, Observer observer) {
    Run run = Run.start(this, objective, start, rule, observer);
    steps.accept(run);
    return run.result();
  }
}
