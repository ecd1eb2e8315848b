package org.plumbline.reports.fit;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.core.network.Layer;
import org.plumbline.core.noise.RoundedWeights;
import org.plumbline.core.objective.Penalty;
import org.plumbline.core.optimize.StopReason;
import org.plumbline.core.train.Fit;
import org.plumbline.core.train.Variable;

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
    List<Double> trainAccuracy,
    List<Double> testAccuracy,
    List<Double> noisyAccuracy,
    List<Double> testLogLoss,
    List<Confusion> confusion,
    List<Integer> hidden,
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
    long seed,
    double seconds) {
  record Validation(double mu, double heldOut, double training) {}

  /** A row of counts for each observed class, and a column for each predicted one. */
  record Confusion(String target, List<String> classes, List<List<Integer>> counts) {}

  static FitJson of(FitOutcome outcome) {
    Fit fit = outcome.fit();
    boolean tested = outcome.isTested();
    return new FitJson(
        outcome.table().data().rows(),
        outcome.split().train().rows(),
        outcome.split().test().rows(),
        outcome.table().data().inputs().stream().map(Variable::name).toList(),
        outcome.table().data().targets().stream().map(Variable::name).toList(),
        outcome.table().dropped(),
        Stream.concat(outcome.table().warnings().stream(), FitReport.warnings(outcome).stream())
            .toList(),
        fit.mu(),
        fit.converged(),
        measured(outcome, e -> e.train().rmse()),
        measured(outcome, e -> tested ? e.judged().rmse() : Double.NaN),
        measured(outcome, TargetSummary::noisyRmse),
        measured(outcome, e -> e.train().accuracy()),
        measured(outcome, e -> tested ? e.judged().accuracy() : Double.NaN),
        measured(outcome, TargetSummary::noisyAccuracy),
        measured(outcome, e -> tested ? e.judged().logLoss() : Double.NaN),
        outcome.errors().stream()
            .filter(TargetSummary::hasClasses)
            .map(e -> new Confusion(e.name(), e.judged().classes(), e.judged().confusion()))
            .toList(),
        fit.model().network().hiddenLayers().stream().map(Layer::units).toList(),
        outcome.method().penalty(),
        outcome.method().noise(),
        fit.model().rounding().map(RoundedWeights::bits).orElse(null),
        fit.optimizer(),
        fit.run().reason(),
        fit.iterations(),
        fit.run().value(),
        fit.folds(),
        outcome.lossName(),
        fit.validation().stream()
            .map(s -> new Validation(s.mu(), outcome.loss(s.heldOut()), outcome.loss(s.training())))
            .toList(),
        fit.kernel(),
        fit.kernel().lanes(),
        outcome.method().seed(),
        outcome.seconds());
  }

  private static List<Double> measured(FitOutcome outcome, ToDoubleFunction<TargetSummary> error) {
    return Tolerance.listed(outcome.errors().stream().mapToDouble(error));
  }
}
