package org.plumbline.reports.fit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.plumbline.core.network.Network;
import org.plumbline.core.noise.RoundedWeights;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.optimize.StopReason;
import org.plumbline.core.train.Fit;
import org.plumbline.reports.cli.Environment;
import org.plumbline.reports.document.Column;
import org.plumbline.reports.document.Constants;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Table;
import org.plumbline.reports.document.Tone;

/** The document of one fit. */
final class FitReport {
  private static final int TARGETS_IN_VERDICT = 3;

  private record Measure(
      String header, ToDoubleFunction<TargetErrors> value, DoubleFunction<String> format) {}

  private FitReport() {}

  static Document document(FitOutcome outcome, Path modelFile) {
    Fit fit = outcome.fit();
    boolean sound =
        fit.run().converged() && outcome.errors().stream().noneMatch(FitReport::isUseless);
    return Document.of(
        "Fit of " + outcome.table().file().getFileName(),
        sound ? Tone.GOOD : Tone.CAUTION,
        verdict(outcome) + " The model is in " + modelFile + ".",
        errors(outcome),
        TableSection.of(outcome.table(), outcome.split().test().rows()),
        training(outcome),
        FitCharts.section(outcome),
        Environment.current().section(outcome.method().seed()).build());
  }

  private static String verdict(FitOutcome outcome) {
    String errors =
        outcome.errors().stream()
            .limit(TARGETS_IN_VERDICT)
            .map(
                e ->
                    Numbers.significant(e.judged())
                        + " for "
                        + e.name()
                        + (Double.isNaN(e.noisy())
                            ? ""
                            : " (" + Numbers.significant(e.noisy()) + " under the noise)"))
            .collect(Collectors.joining(", "));
    return (outcome.isTested()
            ? "The RMSE on " + Numbers.count(outcome.split().test().rows(), "held-out row")
            : "The RMSE on the training rows")
        + " is "
        + errors
        + (outcome.errors().size() > TARGETS_IN_VERDICT ? ", and more below." : ".")
        + (outcome.fit().run().converged() ? "" : " Training did not converge.");
  }

  private static boolean isUseless(TargetErrors errors) {
    return errors.judged() > 0.98 * errors.ofMean();
  }

  static List<String> warnings(FitOutcome outcome) {
    List<String> warnings = new ArrayList<>();
    Result run = outcome.fit().run();
    if (!run.converged()) {
      warnings.add(
          run.reason() == StopReason.BUDGET
              ? "Training ran out of iterations. A larger --max-iterations or --mu, or another"
                  + " --optimizer, may converge."
              : "Training stopped where no step lowered the objective, before its gradient"
                  + " vanished. That is usual with the absolute penalty.");
    }
    int rows = outcome.split().train().rows();
    int weights = outcome.model().network().weightCount();
    if (rows * (long) outcome.errors().size() < weights) {
      warnings.add(
          "There are "
              + Numbers.count(rows, "training row")
              + " for "
              + Numbers.count(weights, "weight")
              + ", so the training error says little about new rows.");
    }
    outcome.errors().stream()
        .filter(FitReport::isUseless)
        .forEach(e -> warnings.add("The model predicts " + e.name() + " no better than its mean."));
    return warnings;
  }

  private static Section errors(FitOutcome outcome) {
    String rows = outcome.isTested() ? "Test" : "Training";
    List<Measure> measures =
        List.of(
                new Measure("Training RMSE", TargetErrors::train, Numbers::significant),
                new Measure("Test RMSE", TargetErrors::test, Numbers::significant),
                new Measure(rows + " RMSE under noise", TargetErrors::noisy, Numbers::significant),
                new Measure("RMSE of the mean", TargetErrors::ofMean, Numbers::significant),
                new Measure(rows + " accuracy", TargetErrors::accuracy, Numbers::percent))
            .stream()
            .filter(
                m -> outcome.errors().stream().mapToDouble(m.value()).anyMatch(Double::isFinite))
            .toList();
    List<Column> columns = new ArrayList<>(List.of(Column.text("Target")));
    measures.forEach(measure -> columns.add(Column.number(measure.header())));
    Table.Builder table = Table.builder(columns);
    for (TargetErrors errors : outcome.errors()) {
      List<String> cells = new ArrayList<>(List.of(errors.name()));
      measures.forEach(m -> cells.add(m.format().apply(m.value().applyAsDouble(errors))));
      table.row(cells);
    }
    Section.Builder section = Section.builder("Errors").add(table.build());
    if (!outcome.isTested()) {
      section.paragraph("No rows were held out. --test 0.2 measures the error on new rows.");
    }
    warnings(outcome).forEach(section::warning);
    return section.build();
  }

  private static Section training(FitOutcome outcome) {
    Fit fit = outcome.fit();
    Network network = fit.model().network();
    Section.Builder section =
        Section.builder("Training")
            .fact(
                "Network",
                network.inputs()
                    + "-"
                    + network.hidden()
                    + "-"
                    + network.outputs()
                    + ", "
                    + Constants.word(network.activation())
                    + " units, "
                    + Constants.word(network.output())
                    + " outputs, "
                    + Numbers.count(network.weightCount(), "weight"))
            .fact(
                "Penalty",
                Constants.word(outcome.method().penalty()) + ", mu = " + Numbers.compact(fit.mu()));
    if (!fit.validation().isEmpty()) {
      section.fact("Choice of mu", selection(outcome));
    }
    if (!outcome.method().noise().isEmpty()) {
      section.fact("Noise", outcome.method().noise());
    }
    fit.model().rounding().ifPresent(rounding -> section.fact("Rounding", rounding(rounding)));
    return section
        .fact(
            "Optimizer",
            outcome.method().optimizer()
                + ", "
                + (fit.run().converged() ? "converged in " : "stopped after ")
                + Numbers.count(fit.run().iterations(), "iteration"))
        .fact("Kernel", KernelOption.describe(fit.kernel()))
        .build();
  }

  private static String selection(FitOutcome outcome) {
    Fit fit = outcome.fit();
    double least = fit.validation().stream().mapToDouble(Fit.Score::heldOut).min().orElseThrow();
    boolean sampled = fit.searchRows() < outcome.split().train().rows();
    return "best of "
        + fit.validation().size()
        + " values by "
        + (outcome.method().leaveOneOut() ? "leave-one-out" : Numbers.count(fit.folds(), "fold"))
        + (sampled ? " of " + Numbers.count(fit.searchRows(), "sampled row") : "")
        + "; held-out "
        + outcome.lossName()
        + " "
        + Numbers.significant(outcome.loss(least));
  }

  private static String rounding(RoundedWeights rounding) {
    return rounding.bits()
        + " bits, in steps of "
        + Numbers.significant(rounding.hiddenStep())
        + " (hidden layer) and "
        + Numbers.significant(rounding.outputStep())
        + " (output layer)";
  }
}
