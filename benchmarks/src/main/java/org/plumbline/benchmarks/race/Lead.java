package org.plumbline.benchmarks.race;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.BinomialDistribution;

/**
 * How much cheaper one optimizer reaches the target than another: the median, over the starts, of
 * the rival's cost divided by the leader's.
 *
 * <p>A miss costs infinity, and a start that both miss says nothing and is left out. The interval
 * is the sign test's, of at least 95%: it assumes no distribution, and with fewer than six starts
 * it runs from 0 to infinity.
 *
 * @param starts the number of ratios: the starts from which at least one of the two reached the
 *     target
 * @param decided whether the leader's interval lies above 1 against every rival, not only this one
 */
public record Lead(
    Cost cost,
    double tolerance,
    String leader,
    String rival,
    double ratio,
    double low,
    double high,
    int starts,
    boolean decided) {
  private static final double ONE_TAIL = 0.025;

  /**
   * Returns the lead of the optimizer whose worst median ratio is the highest, over the rival that
   * comes closest to denying it the win. There is none without two optimizers, or if nobody reached
   * the target.
   */
  static Optional<Lead> among(CostTable table) {
    List<String> names = table.optimizers();
    if (names.size() < 2 || names.stream().allMatch(name -> table.reached(name) == 0)) {
      return Optional.empty();
    }
    Comparator<String> strength =
        Comparator.<String>comparingDouble(
                name -> against(table, name).stream().mapToDouble(Lead::ratio).min().orElseThrow())
            .thenComparingLong(table::reached);
    List<Lead> leads = against(table, names.stream().max(strength).orElseThrow());
    return leads.stream()
        .min(
            Comparator.comparing(Lead::decided)
                .thenComparingDouble(Lead::ratio)
                .thenComparingLong(lead -> -table.reached(lead.rival())));
  }

  Lead undecided() {
    return new Lead(cost, tolerance, leader, rival, ratio, low, high, starts, false);
  }

  private static List<Lead> against(CostTable table, String leader) {
    return table.optimizers().stream()
        .filter(rival -> !rival.equals(leader))
        .map(rival -> between(table, leader, rival))
        .toList();
  }

  private static Lead between(CostTable table, String leader, String rival) {
    double[] own = table.costs(leader);
    double[] other = table.costs(rival);
    double[] ratios =
        IntStream.range(0, own.length)
            .filter(i -> Double.isFinite(own[i]) || Double.isFinite(other[i]))
            .mapToDouble(i -> own[i] == other[i] ? 1 : other[i] / own[i])
            .sorted()
            .toArray();
    int n = ratios.length;
    double median = n == 0 ? 1 : Math.sqrt(ratios[(n - 1) / 2]) * Math.sqrt(ratios[n / 2]);
    int outside = BinomialDistribution.of(n, 0.5).inverseCumulativeProbability(ONE_TAIL);
    double low = outside == 0 ? 0 : ratios[outside - 1];
    double high = outside == 0 ? Double.POSITIVE_INFINITY : ratios[n - outside];
    return new Lead(
        table.cost(),
        table.tolerance(),
        leader,
        rival,
        Double.isNaN(median) ? 1 : median,
        low,
        high,
        n,
        low > 1);
  }
}
