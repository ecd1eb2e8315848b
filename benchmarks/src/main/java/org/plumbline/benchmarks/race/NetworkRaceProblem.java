package org.plumbline.benchmarks.race;

import java.util.function.LongFunction;
import java.util.function.ToDoubleFunction;
import org.plumbline.core.objective.NetworkObjective;

/** A network to train, as a problem to race on. */
record NetworkRaceProblem(
    String name,
    String description,
    NetworkObjective objective,
    LongFunction<double[]> starts,
    ToDoubleFunction<double[]> test,
    int trials,
    int budget)
    implements RaceProblem {
  @Override
  public double[] start(long seed) {
    return starts.apply(seed);
  }

  @Override
  public double testError(double[] point) {
    return test.applyAsDouble(point);
  }
}
