package org.plumbline.benchmarks.race;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.statistics.descriptive.Quantile;

/**
 * An optimizer's progress on one problem: the gap (F - best) / (start - best) over the starts,
 * where F is the lowest value so far. A run that has ended keeps its last gap.
 */
public record Curve(String optimizer, Cost cost, List<Quartiles> points) {
  /** Smaller gaps are given as this, so that a logarithmic axis can show them. */
  private static final double LEAST_GAP = 1e-9;

  private static final int POINTS = 60;

  /** The quartiles of the gap at one cost, none below 1e-9. */
  public record Quartiles(double cost, double lower, double median, double upper) {}

  /** Copies the list. */
  public Curve {
    points = List.copyOf(points);
  }

  /** Samples the runs at costs evenly spaced in their logarithm; {@code bests} is by start. */
  static Curve of(String optimizer, Cost unit, List<Trace> traces, double[] bests) {
    double first = Double.POSITIVE_INFINITY;
    double last = 0;
    for (Trace trace : traces) {
      double earliest = trace.checkpoints().get(1).cost(unit);
      first = earliest > 0 ? Math.min(first, earliest) : first;
      last = Math.max(last, trace.end().cost(unit));
    }
    List<Quartiles> points = new ArrayList<>();
    for (int i = 0; i <= POINTS && first <= last; i++) {
      double cost = Math.max(first, last * StrictMath.pow(first / last, 1 - (double) i / POINTS));
      double[] gaps = new double[traces.size()];
      Arrays.setAll(gaps, s -> gap(traces.get(s), unit, cost, bests[s]));
      double[] quartiles = Quantile.withDefaults().evaluate(gaps, 0.25, 0.5, 0.75);
      points.add(new Quartiles(cost, quartiles[0], quartiles[1], quartiles[2]));
    }
    return new Curve(optimizer, unit, points);
  }

  private static double gap(Trace trace, Cost unit, double cost, double best) {
    double gap = (trace.lowestWithin(unit, cost) - best) / (trace.startValue() - best);
    return Double.isNaN(gap) ? 1 : Math.max(LEAST_GAP, gap);
  }
}
