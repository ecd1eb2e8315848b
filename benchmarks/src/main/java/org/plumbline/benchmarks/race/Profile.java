package org.plumbline.benchmarks.race;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The share of starts from which an optimizer reached a target at no more than a given cost. Every
 * problem weighs the same, whatever its number of starts.
 *
 * @param steps where the share rises, in order of cost
 */
public record Profile(String optimizer, List<Solved> steps) {
  /** From this cost on, the share is at least this. */
  public record Solved(double cost, double share) {}

  /** Copies the list. */
  public Profile {
    steps = List.copyOf(steps);
  }

  /** Returns Dolan and Moré's profiles: cost as a multiple of the least from the same start. */
  static List<Profile> performance(CostTable table) {
    return of(table, table.least());
  }

  /** Returns Moré and Wild's data profiles: cost as it is. */
  static List<Profile> data(CostTable table) {
    double[] ones = table.least();
    Arrays.fill(ones, 1);
    return of(table, ones);
  }

  private static List<Profile> of(CostTable table, double[] units) {
    double[] weights = table.weights();
    List<Profile> profiles = new ArrayList<>();
    for (String optimizer : table.optimizers()) {
      double[] costs = table.costs(optimizer);
      Map<Double, Double> rises = new TreeMap<>();
      for (int i = 0; i < costs.length; i++) {
        if (Double.isFinite(costs[i] / units[i])) {
          rises.merge(costs[i] / units[i], weights[i], Double::sum);
        }
      }
      List<Solved> steps = new ArrayList<>();
      double share = 0;
      for (Map.Entry<Double, Double> rise : rises.entrySet()) {
        share += rise.getValue();
        steps.add(new Solved(rise.getKey(), Math.min(1, share)));
      }
      profiles.add(new Profile(optimizer, steps));
    }
    return profiles;
  }
}
