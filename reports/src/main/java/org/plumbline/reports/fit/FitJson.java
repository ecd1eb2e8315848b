package org.plumbline.reports.fit;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.noise.RoundedWeights;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.optimize.StopReason;
import org.plumbline.core.train.Column;
import org.plumbline.core.train.Fit;

/** The JSON document of {@code fit}. A list of errors is empty if they were not measured. */
record FitJson(
    int rows,
    int trainRows,
    int testRows,
    List<String> inputs,
    List<String> targets,
    List<String> dropped,
    List<String> warnings,
    double mu,
    boolean converged,
    List<Double> trainRmse,
    List<Double> testRmse,
    List<Double> noisyRmse,
    int hidden,
    Penalty penalty,
    String noise,
    @Nullable Integer bits,
    String optimizer,
    StopReason stopReason,
    long iterations,
    double objective,
    int folds,
    String validationMeasure,
    List<Validation> validation,
    KernelKind kernel,
    int lanes,
    double expectedWork,
    long seed,
    double seconds) {
  record Validation(double mu, double heldOut, double training) {}

  static FitJson of(FitOutcome outcome) {
    Fit fit = outcome.fit();
    return new FitJson(
        outcome.table().data().rows(),
        outcome.split().train().rows(),
        outcome.split().test().rows(),
        outcome.table().data().inputs().stream().map(Column::name).toList(),
        outcome.table().data().targets().stream().map(Column::name).toList(),
        outcome.table().dropped(),
        Stream.concat(outcome.table().warnings().stream(), FitReport.warnings(outcome).stream())
            .toList(),
        fit.mu(),
        fit.run().converged(),
        measured(outcome, TargetErrors::train),
        measured(outcome, TargetErrors::test),
        measured(outcome, TargetErrors::noisy),
        fit.model().network().hidden(),
        outcome.method().penalty(),
        outcome.method().noise(),
        fit.model().rounding().map(RoundedWeights::bits).orElse(null),
        outcome.method().optimizer(),
        fit.run().reason(),
        fit.run().iterations(),
        fit.run().value(),
        fit.folds(),
        outcome.lossName(),
        fit.validation().stream()
            .map(s -> new Validation(s.mu(), outcome.loss(s.heldOut()), outcome.loss(s.training())))
            .toList(),
        fit.kernel(),
        fit.kernel().lanes(),
        fit.expectedWork(),
        outcome.method().seed(),
        outcome.seconds());
  }

  private static List<Double> measured(FitOutcome outcome, ToDoubleFunction<TargetErrors> error) {
    return outcome.errors().stream()
        .mapToDouble(error)
        .filter(e -> !Double.isNaN(e))
        .boxed()
        .toList();
  }
}
