package org.plumbline.reports.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.plumbline.core.train.Dataset;
import org.plumbline.core.train.Model;
import org.plumbline.core.train.TargetError;
import org.plumbline.core.train.Variable;

/**
 * One target's errors after a fit; NaN stands for what was not measured.
 *
 * @param judged on the held-out rows, or on the training rows if none were held out; the rest are
 *     on the same rows
 * @param ofMean always answering with the training rows' mean, or their share of each class
 */
record TargetSummary(
    String name,
    TargetError train,
    TargetError judged,
    TargetError ofMean,
    double noisyRmse,
    double noisyAccuracy) {
  static List<TargetSummary> of(Model model, Dataset.Split split, List<NoisyErrors> noisy) {
    boolean tested = split.test().rows() > 0;
    Dataset rows = tested ? split.test() : split.train();
    List<TargetError> train = model.errors(split.train());
    List<TargetError> judged = tested ? model.errors(rows) : train;
    double[] means = means(split.train());
    List<TargetError> ofMean = TargetError.of(model.scaling(), rows, row -> means);
    List<TargetSummary> summaries = new ArrayList<>();
    for (int m = 0; m < train.size(); m++) {
      NoisyErrors drawn = noisy.isEmpty() ? null : noisy.get(m);
      summaries.add(
          new TargetSummary(
              rows.targets().get(m).name(),
              train.get(m),
              judged.get(m),
              ofMean.get(m),
              drawn == null ? Double.NaN : drawn.rmse(drawn.meanSquares().mean()),
              drawn == null ? Double.NaN : drawn.accuracies().mean()));
    }
    return summaries;
  }

  private static double[] means(Dataset data) {
    Variable first = data.targets().get(0);
    boolean classes = first.width() > 1;
    return IntStream.range(0, classes ? first.width() : data.targets().size())
        .mapToDouble(
            m ->
                IntStream.range(0, data.rows())
                    .mapToDouble(
                        r -> classes ? (data.target(r, 0) == m ? 1 : 0) : data.target(r, m))
                    .average()
                    .orElseThrow())
        .toArray();
  }

  boolean hasClasses() {
    return !train.classes().isEmpty() && !judged.classes().isEmpty();
  }

  boolean isUseless() {
    return judged.rmse() > 0.98 * ofMean.rmse();
  }
}
