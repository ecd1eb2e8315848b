package org.plumbline.core.train;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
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
    ErrorSums[] sums = new ErrorSums[scaling.targets().size()];
    Arrays.setAll(sums, m -> new ErrorSums(scaling.targets().get(m), scaling.output()));
    for (int r = 0; r < data.rows(); r++) {
      double[] predicted = predictions.apply(r);
      for (int m = 0; m < sums.length; m++) {
        sums[m].add(predicted, m, data.target(r, m));
      }
    }
    return Arrays.stream(sums).map(sum -> sum.mean(data.rows())).toList();
  }

  /** Returns the share of rows whose likeliest class is the true one; NaN if there are none. */
  public double accuracy() {
    long right = 0;
    for (int k = 0; k < classes.size(); k++) {
      right += confusion.get(k).get(k);
    }
    return right / confusion.stream().flatMap(List::stream).mapToDouble(count -> count).sum();
  }

  private static final class ErrorSums {
    private final ScaledVariable target;
    private final double no;
    private final double yes;
    private final int[][] confusion;
    private List<String> classes;
    private double squares;
    private double logLoss;

    ErrorSums(ScaledVariable target, OutputKind output) {
      this.target = target;
      classes = target.column().categories();
      boolean ends = classes.isEmpty() && output == OutputKind.TANH;
      no = ends ? target.fromNetwork(-1) : 0;
      yes = ends ? target.fromNetwork(1) : 1;
      if (ends) {
        classes = List.of(Long.toString(Math.round(no)), Long.toString(Math.round(yes)));
      }
      confusion = new int[classes.size()][classes.size()];
    }

    void add(double[] predicted, int m, double observed) {
      if (classes.size() > 2) {
        for (int k = 0; k < predicted.length; k++) {
          double residual = predicted[k] - (k == observed ? 1 : 0);
          squares += residual * residual / 2;
        }
        count((int) observed, Variable.likeliest(predicted), predicted[(int) observed]);
        return;
      }
      // In the network's units and within bounds, so that squares neither vanish nor overflow.
      double residual = Math.min(Math.abs(predicted[m] - observed) / target.scale(), 1e145);
      squares += residual * residual;
      if (observed != no && observed != yes) {
        classes = List.of();
      } else if (!classes.isEmpty()) {
        double p = Math.min(1, Math.max(0, (predicted[m] - no) / (yes - no)));
        count(observed == yes ? 1 : 0, Variable.likeliest(p), observed == yes ? p : 1 - p);
      }
    }

    private void count(int observed, int predicted, double probability) {
      confusion[observed][predicted]++;
      logLoss -= StrictMath.log(Math.max(probability, LEAST_PROBABILITY));
    }

    TargetError mean(int rows) {
      return new TargetError(
          target.scale() * Math.sqrt(squares / rows),
          classes,
          Arrays.stream(confusion, 0, classes.size())
              .map(row -> Arrays.stream(row).boxed().toList())
              .toList(),
          classes.isEmpty() ? Double.NaN : logLoss / rows);
    }
  }
}
