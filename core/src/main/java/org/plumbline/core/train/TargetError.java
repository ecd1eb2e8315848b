package org.plumbline.core.train;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.plumbline.core.internal.Require;
import org.plumbline.core.network.OutputKind;

/**
 * How well one target is predicted on some rows.
 *
 * @param rmse in the target's units. For classes it is √(½ Σ (p - t)²) over their probabilities,
 *     with the mean over rows under the root; for two, that is the RMSE of either probability.
 * @param classes the names of the classes, which are categories or the two ends of a tanh output;
 *     empty for a target of numbers
 * @param confusion counts at (i, j) the rows of class i that were taken for class j
 * @param logLoss the mean of -ln p for the true class, where p counts as at least 1e-15
 */
public record TargetError(
    double rmse, List<String> classes, List<List<Integer>> confusion, double logLoss) {
  private static final double LEAST_PROBABILITY = 1e-15;

  /** Scores a network's outputs on the rows, which stand one row after the other. */
  public static List<TargetError> of(Scaling scaling, Dataset data, double[] outputs) {
    return of(scaling, data, r -> scaling.fromNetwork(outputs, r * scaling.outputs()));
  }

  /** Scores predictions in the form that {@link Model#predict} gives them. */
  public static List<TargetError> of(
      Scaling scaling, Dataset data, IntFunction<double[]> predictions) {
    scaling.requireColumnsOf(data);
    Require.atLeast("rows", data.rows(), 1);
    List<double[]> predicted = IntStream.range(0, data.rows()).mapToObj(predictions).toList();
    return IntStream.range(0, data.targets().size())
        .mapToObj(m -> of(scaling, m, data.values(data.targets().get(m)), predicted))
        .toList();
  }

  private static TargetError of(
      Scaling scaling, int m, double[] observed, List<double[]> predicted) {
    ScaledVariable target = scaling.targets().get(m);
    List<String> classes = target.column().categories();
    boolean ends = classes.isEmpty() && scaling.output() == OutputKind.TANH;
    double no = ends ? target.fromNetwork(-1) : 0;
    double yes = ends ? target.fromNetwork(1) : 1;
    if (ends && Arrays.stream(observed).allMatch(value -> value == no || value == yes)) {
      classes = List.of(Long.toString(Math.round(no)), Long.toString(Math.round(yes)));
    }
    int[][] confusion = new int[classes.size()][classes.size()];
    double squares = 0;
    double logLoss = 0;
    for (int r = 0; r < observed.length; r++) {
      double[] p = predicted.get(r);
      int truth = classes.size() > 2 ? (int) observed[r] : observed[r] == yes ? 1 : 0;
      if (classes.size() > 2) {
        for (int k = 0; k < p.length; k++) {
          squares += Math.pow(p[k] - (k == truth ? 1 : 0), 2) / 2;
        }
      } else {
        // In the network's units and within bounds, so that squares neither vanish nor overflow.
        squares += Math.pow(Math.min(Math.abs(p[m] - observed[r]) / target.scale(), 1e145), 2);
        double second = Math.min(1, Math.max(0, (p[m] - no) / (yes - no)));
        p = new double[] {1 - second, second};
      }
      if (!classes.isEmpty()) {
        confusion[truth][Variable.likeliest(p)]++;
        logLoss -= StrictMath.log(Math.max(p[truth], LEAST_PROBABILITY));
      }
    }
    return new TargetError(
        target.scale() * Math.sqrt(squares / observed.length),
        classes,
        Arrays.stream(confusion).map(row -> Arrays.stream(row).boxed().toList()).toList(),
        classes.isEmpty() ? Double.NaN : logLoss / observed.length);
  }

  /** Returns the share of rows whose likeliest class is the true one; NaN if there are none. */
  public double accuracy() {
    long right = IntStream.range(0, classes.size()).mapToLong(k -> confusion.get(k).get(k)).sum();
    return right / confusion.stream().flatMap(List::stream).mapToDouble(count -> count).sum();
  }
}
