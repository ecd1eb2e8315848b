package org.plumbline.benchmarks.race;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What one target cost each optimizer from each start. The cost is +∞ where the optimizer missed
 * the target or cannot take the problem.
 */
final class CostTable {
  private record Start(String problem, int number) {}

  private final Cost cost;
  private final double tolerance;
  private final List<Start> starts;
  private final Map<String, double[]> costs = new LinkedHashMap<>();

  CostTable(List<Trial> trials, Cost cost, double tolerance) {
    this.cost = cost;
    this.tolerance = tolerance;
    starts = trials.stream().map(t -> new Start(t.problem(), t.start())).distinct().toList();
    Map<Start, Integer> columns = new HashMap<>();
    starts.forEach(start -> columns.put(start, columns.size()));
    for (Trial trial : trials) {
      int column = columns.getOrDefault(new Start(trial.problem(), trial.start()), -1);
      costs.computeIfAbsent(trial.optimizer(), name -> misses())[column] =
          trial.cost(cost, tolerance);
    }
  }

  Cost cost() {
    return cost;
  }

  double tolerance() {
    return tolerance;
  }

  List<String> optimizers() {
    return new ArrayList<>(costs.keySet());
  }

  double[] costs(String optimizer) {
    double[] row = costs.get(optimizer);
    return row == null ? misses() : row;
  }

  long reached(String optimizer) {
    return Arrays.stream(costs(optimizer)).filter(Double::isFinite).count();
  }

  /** Returns the least cost from each start. */
  double[] least() {
    double[] least = misses();
    for (double[] row : costs.values()) {
      Arrays.setAll(least, i -> Math.min(least[i], row[i]));
    }
    return least;
  }

  /** Returns weights of the starts that add up to 1 and give every problem the same share. */
  double[] weights() {
    Map<String, Integer> sizes = new HashMap<>();
    starts.forEach(start -> sizes.merge(start.problem(), 1, Integer::sum));
    return starts.stream()
        .mapToDouble(start -> 1.0 / sizes.size() / sizes.getOrDefault(start.problem(), 1))
        .toArray();
  }

  private double[] misses() {
    double[] row = new double[starts.size()];
    Arrays.fill(row, Double.POSITIVE_INFINITY);
    return row;
  }
}
