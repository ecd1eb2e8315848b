package org.plumbline.benchmarks.race;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Seeds;
import org.plumbline.core.objective.Evaluator;
import org.plumbline.core.objective.Objective;

/** A function whose first starts are given, and whose further starts are drawn near those. */
record GivenStartsProblem(
    String name,
    String description,
    Objective objective,
    List<double[]> givenStarts,
    double best,
    int trials,
    int budget)
    implements RaceProblem {
  /** Moves each entry by up to a tenth of itself, or of 1, and by less until F is finite. */
  @Override
  public double[] start(long seed) {
    UniformRandomProvider random = Seeds.stream(seed, 0);
    double[] given = givenStarts.get(random.nextInt(givenStarts.size()));
    Evaluator evaluator = objective.newEvaluator();
    for (int halvings = 0; halvings < 20; halvings++) {
      double reach = Math.scalb(0.1, -halvings);
      double[] start =
          Arrays.stream(given)
              .map(x -> x + (x == 0 ? 1 : x) * random.nextDouble(-reach, reach))
              .toArray();
      if (Double.isFinite(evaluator.value(start))) {
        return start;
      }
    }
    return given.clone();
  }
}
