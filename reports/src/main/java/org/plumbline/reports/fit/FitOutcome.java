package org.plumbline.reports.fit;

import java.util.List;
import org.plumbline.core.network.OutputKind;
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
    List<TargetErrors> errors,
    double seconds) {
  /** What the user asked for. The noise is a description, empty if there is none. */
  record Method(String optimizer, Penalty penalty, String noise, boolean leaveOneOut, long seed) {}

  Model model() {
    return fit.model();
  }

  boolean isTested() {
    return split.test().rows() > 0;
  }

  /** Turns a mean error E of cross-validation into the quantity that {@link #lossName} names. */
  double loss(double error) {
    if (model().network().output() == OutputKind.TANH) {
      return error;
    }
    double unit = errors.size() == 1 ? model().scaling().targets().get(0).scale() : 1;
    return unit * Math.sqrt(2 * Math.max(0, error));
  }

  String lossName() {
    String name =
        model().network().output() == OutputKind.TANH
            ? "relative entropy"
            : errors.size() == 1 ? "RMSE" : "RMSE of the standardized targets";
    return method.noise().isEmpty() && model().rounding().isEmpty() ? name : name + " under noise";
  }
}
