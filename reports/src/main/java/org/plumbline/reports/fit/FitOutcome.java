package org.plumbline.reports.fit;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.train.Dataset;
import org.plumbline.core.train.Fit;
import org.plumbline.core.train.Model;
import org.plumbline.reports.table.TrainingTable;

/**
 * All that the report and the JSON of one fit are made from.
 *
 * @param seconds the time of selection and training, without reading
 */
record FitOutcome(
    TrainingTable table,
    Dataset.Split split,
    Fit fit,
    Method method,
    List<TargetSummary> errors,
    double seconds) {
  /** What the user asked for. The noise is a description, empty if there is none. */
  record Method(
      Penalty penalty, String noise, boolean leaveOneOut, @Nullable Path from, long seed) {}

  Model model() {
    return fit.model();
  }

  boolean isTested() {
    return split.test().rows() > 0;
  }

  /** Names the rows that scored mu. They are not new to a model that was trained before. */
  String validationRows() {
    if (method.from() != null) {
      return "validation";
    }
    return method.leaveOneOut() ? "leave-one-out" : "held-out";
  }

  /** Turns a mean error E of cross-validation into the quantity that {@link #lossName} names. */
  double loss(double error) {
    double unit = errors.size() == 1 ? model().scaling().targets().get(0).scale() : 1;
    return switch (model().network().output()) {
      case LINEAR -> unit * Math.sqrt(2 * Math.max(0, error));
      case TANH -> error;
      case SOFTMAX -> error * model().network().outputs();
    };
  }

  String lossName() {
    String name =
        switch (model().network().output()) {
          case LINEAR -> errors.size() == 1 ? "RMSE" : "RMSE of the standardized targets";
          case TANH -> "relative entropy";
          case SOFTMAX -> "log loss";
        };
    return method.noise().isEmpty() && model().rounding().isEmpty() ? name : name + " under noise";
  }
}
