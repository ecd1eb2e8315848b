package org.plumbline.reports.fit;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
  private static final int MOST_CLASSES_SHOWN = 26;

  private record Measure(
      String header, ToDoubleFunction<TargetSummary> value, DoubleFunction<String> format) {}

  private FitReport() {}

  static Document document(FitOutcome outcome, Path modelFile) {
    Fit fit = outcome.fit();
    boolean sound =
        fit.converged() && outcome.errors().stream().noneMatch(TargetSummary::isUseless);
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
    boolean classes = outcome.errors().stream().allMatch(TargetSummary::hasClasses);
    String errors =
        outcome.errors().stream()
            .limit(TARGETS_IN_VERDICT)
            .map(
                e ->
                    classes
                        ? phrase(
                            e.name(), e.judged().accuracy(), e.noisyAccuracy(), Numbers::percent)
                        : phrase(e.name(), e.judged().rmse(), e.noisyRmse(), Numbers::significant))
            .collect(Collectors.joining(", "));
    return (classes ? "The accuracy on " : "The RMSE on ")
        + judgedRows(outcome)
        + " is "
        + errors
        + (outcome.errors().size() > TARGETS_IN_VERDICT ? ", and more below." : ".")
        + (outcome.fit().converged() ? "" : " Training did not converge.");
  }

  private static String phrase(String name, double exact, double noisy, DoubleFunction<String> as) {
    String under = Double.isNaN(noisy) ? "" : " (" + as.apply(noisy) + " under the noise)";
    return as.apply(exact) + " for " + name + under;
  }

  private static String judgedRows(FitOutcome outcome) {
    return outcome.isTested()
        ? Numbers.count(outcome.split().test().rows(), "held-out row")
        : "the training rows";
  }

  static List<String> warnings(FitOutcome outcome) {
    List<String> warnings = new ArrayList<>();
    Result run = outcome.fit().run();
    if (!outcome.fit().converged()) {
      warnings.add(
          run.reason() == StopReason.BUDGET
              ? "Training ran out of iterations. A larger --max-iterations or --mu, or another"
                  + " --optimizer, may converge."
              : "Training stopped where no step lowered the objective, before its gradient"
                  + " vanished. That is usual with the absolute penalty.");
    }
    int rows = outcome.split().train().rows();
    int weights = outcome.model().network().weightCount();
    if (!outcome.isTested() && rows * (long) outcome.errors().size() < weights) {
      warnings.add(
          "There are "
              + Numbers.count(rows, "training row")
              + " for "
              + Numbers.count(weights, "weight")
              + ", so the training error says little about new rows.");
    }
    if (outcome.method().from() != null && outcome.isTested()) {
      warnings.add(
          "The test rows are new to the model only if they had no part in its earlier training.");
    }
    outcome.errors().stream()
        .filter(TargetSummary::isUseless)
        .forEach(e -> warnings.add("The model predicts " + e.name() + " no better than its mean."));
    return warnings;
  }

  private static Section errors(FitOutcome outcome) {
    String rows = outcome.isTested() ? "Test" : "Training";
    Section.Builder section = Section.builder("Errors");
    addTable(
        section,
        outcome.errors().stream().filter(e -> !e.hasClasses()).toList(),
        new Measure("Training RMSE", e -> e.train().rmse(), Numbers::significant),
        new Measure(rows + " RMSE", e -> e.judged().rmse(), Numbers::significant),
        new Measure(rows + " RMSE under noise", TargetSummary::noisyRmse, Numbers::significant),
        new Measure("RMSE of the mean", e -> e.ofMean().rmse(), Numbers::significant));
    List<TargetSummary> classified =
        outcome.errors().stream().filter(TargetSummary::hasClasses).toList();
    addTable(
        section,
        classified,
        new Measure("Training accuracy", e -> e.train().accuracy(), Numbers::percent),
        new Measure(rows + " accuracy", e -> e.judged().accuracy(), Numbers::percent),
        new Measure("Under noise", TargetSummary::noisyAccuracy, Numbers::percent),
        new Measure("Of the commonest class", e -> e.ofMean().accuracy(), Numbers::percent),
        new Measure(rows + " log loss", e -> e.judged().logLoss(), Numbers::significant));
    classified.stream().limit(TARGETS_IN_VERDICT).forEach(e -> addConfusion(section, e, outcome));
    if (!outcome.isTested()) {
      section.paragraph("No rows were held out. --test 0.2 measures the error on new rows.");
    }
    warnings(outcome).forEach(section::warning);
    return section.build();
  }

  /** Adds a column for each measure that has values, and a header not yet taken. */
  private static void addTable(
      Section.Builder section, List<TargetSummary> targets, Measure... all) {
    Map<String, Measure> measures = new LinkedHashMap<>();
    Stream.of(all)
        .filter(m -> targets.stream().mapToDouble(m.value()).anyMatch(Double::isFinite))
        .forEach(m -> measures.putIfAbsent(m.header(), m));
    Table.Builder table = Table.builder(columns("Target", measures.keySet()));
    for (TargetSummary target : targets) {
      List<String> cells = new ArrayList<>(List.of(target.name()));
      measures.values().forEach(m -> cells.add(m.format().apply(m.value().applyAsDouble(target))));
      table.row(cells);
    }
    if (!targets.isEmpty()) {
      section.add(table.build());
    }
  }

  private static void addConfusion(
      Section.Builder section, TargetSummary target, FitOutcome outcome) {
    List<String> classes = target.judged().classes();
    if (classes.size() > MOST_CLASSES_SHOWN) {
      section.paragraph("The confusion matrix of " + classes.size() + " classes is in --json.");
      return;
    }
    Table.Builder table = Table.builder(columns("Observed \\ predicted", classes));
    for (int k = 0; k < classes.size(); k++) {
      List<String> cells = new ArrayList<>(List.of(classes.get(k)));
      target.judged().confusion().get(k).forEach(count -> cells.add(Numbers.count(count)));
      table.row(cells);
    }
    section.heading("Confusion matrix of " + target.name() + " on " + judgedRows(outcome));
    section.add(table.build());
  }

  /** Returns a column of texts, followed by columns of numbers. */
  static List<Column> columns(String first, Collection<String> others) {
    return Stream.concat(Stream.of(Column.text(first)), others.stream().map(Column::number))
        .toList();
  }

  private static Section training(FitOutcome outcome) {
    Fit fit = outcome.fit();
    Network network = fit.model().network();
    Path from = outcome.method().from();
    Section.Builder section =
        Section.builder("Training")
            .fact(
                "Network",
                network
                    + ", "
                    + Numbers.count(network.weightCount(), "weight")
                    + (from == null ? "" : ", from " + from))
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
            fit.optimizer()
                + ", "
                + (fit.converged() ? "converged in " : "stopped after ")
                + Numbers.count(fit.iterations(), "iteration"))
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
        + Numbers.count(fit.folds(), "fold")
        + (sampled ? " of " + Numbers.count(fit.searchRows(), "sampled row") : "")
        + "; "
        + outcome.validationRows()
        + " "
        + outcome.lossName()
        + " "
        + Numbers.significant(outcome.loss(least));
  }

  private static String rounding(RoundedWeights rounding) {
    return rounding.bits()
        + " bits; the layers' steps are "
        + rounding.steps().stream().map(Numbers::significant).collect(Collectors.joining(", "));
  }
}
