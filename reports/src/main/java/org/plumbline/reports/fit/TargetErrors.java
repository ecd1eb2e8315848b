package org.plumbline.reports.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.plumbline.core.network.OutputKind;
import org.plumbline.core.train.Dataset;
import org.plumbline.core.train.Model;

/**
 * One target's errors in its own units; NaN stands for what was not measured. The last three are on
 * the held-out rows, or on the training rows if none were held out.
 *
 * @param noisy the RMSE under the weight noise
 * @param ofMean the RMSE of always answering with the training rows' mean
 * @param accuracy for a yes/no target, the share of right answers
 */
record TargetErrors(
    String name, double train, double test, double noisy, double ofMean, double accuracy) {
  static List<TargetErrors> of(Model model, Dataset.Split split, List<Double> noisy) {
    boolean tested = split.test().rows() > 0;
    Dataset judged = tested ? split.test() : split.train();
    double[] train = model.rmse(split.train());
    double[] last = tested ? model.rmse(judged) : train;
    boolean allYesNo =
        model.network().output() == OutputKind.TANH && split.train().hasYesNoTargets();
    List<TargetErrors> errors = new ArrayList<>();
    for (int m = 0; m < train.length; m++) {
      boolean yesNo = allYesNo || judged.targets().get(m).isCategorical();
      errors.add(
          new TargetErrors(
              judged.targets().get(m).name(),
              train[m],
              tested ? last[m] : Double.NaN,
              noisy.isEmpty() ? Double.NaN : noisy.get(m),
              rmseOfMean(split.train(), judged, m),
              yesNo ? accuracy(model, judged, m) : Double.NaN));
    }
    return errors;
  }

  private static double rmseOfMean(Dataset train, Dataset judged, int m) {
    double mean =
        IntStream.range(0, train.rows())
            .mapToDouble(r -> train.target(r, m))
            .average()
            .orElseThrow();
    double norm = 0;
    for (int r = 0; r < judged.rows(); r++) {
      norm = StrictMath.hypot(norm, judged.target(r, m) - mean);
    }
    return norm / Math.sqrt(judged.rows());
  }

  private static double accuracy(Model model, Dataset rows, int m) {
    double middle =
        rows.targets().get(m).isCategorical() ? 0.5 : model.scaling().targets().get(m).center();
    long right =
        IntStream.range(0, rows.rows())
            .filter(
                r -> (model.predict(rows.inputRow(r))[m] > middle) == (rows.target(r, m) > middle))
            .count();
    return right / (double) rows.rows();
  }

  /** Returns the test error, or the training error if there is no other. */
  double judged() {
    return Double.isNaN(test) ? train : test;
  }
}
