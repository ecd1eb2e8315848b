package org.plumbline.reports.fit;

import static org.plumbline.reports.fit.FitCharts.each;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.reports.cli.Environment;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.IntervalChart;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.Table;
import org.plumbline.reports.document.Tone;
import org.plumbline.reports.document.XyChart;
import org.plumbline.reports.table.TrainingTable;

/** The document of {@code tolerance}. */
final class ToleranceReport {
  /** The gap to Monte Carlo from which the closed form is said not to hold. */
  private static final double CLOSED_FORM_GAP = 0.1;

  private static final int UNITS_ON_TERMINAL = 5;

  /** One target of one model, by its accuracy if it has classes and by its RMSE if not. */
  private record Judged(Tolerance model, int target, boolean classes) {
    String name() {
      return model.targets().get(target);
    }

    Axis axis() {
      return Axis.linear(classes ? "accuracy, %" : "RMSE");
    }

    String measure() {
      return classes() ? "accuracy" : "RMSE";
    }

    double of(List<Double> rmse, List<Double> accuracy) {
      return classes() ? 100 * accuracy.get(target) : rmse.get(target);
    }

    double exact() {
      return of(model.rmse(), model.testAccuracy());
    }

    double mean(Tolerance.Level level) {
      return of(level.rmse(), level.accuracy());
    }

    double low(Tolerance.Level level) {
      return of(level.low(), level.accuracyLow());
    }

    double high(Tolerance.Level level) {
      return of(level.high(), level.accuracyHigh());
    }

    String text(double value) {
      return classes() ? Numbers.percent(value / 100) : Numbers.significant(value);
    }
  }

  private ToleranceReport() {}

  static Document document(
      List<Tolerance> models, ToleranceStudy.Plan plan, TrainingTable table, KernelKind kernel) {
    List<Section> sections = new ArrayList<>();
    for (int m = 0; m < models.get(0).targets().size(); m++) {
      sections.add(noise(judged(models, m), plan));
      sections.add(rounding(judged(models, m)));
    }
    models.forEach(model -> sections.add(causes(model)));
    sections.add(TableSection.of(table, 0));
    sections.add(
        Environment.current()
            .section(plan.seed())
            .fact("Kernel", KernelOption.describe(kernel))
            .build());
    return new Document(
        "Tolerance of weight noise and rounding",
        Tone.NEUTRAL,
        verdict(judged(models, 0), plan),
        sections);
  }

  private static List<Judged> judged(List<Tolerance> models, int target) {
    boolean classes = models.stream().allMatch(model -> model.hasClasses(target));
    return models.stream().map(model -> new Judged(model, target, classes)).toList();
  }

  private static String verdict(List<Judged> models, ToleranceStudy.Plan plan) {
    int top = plan.sigmas().indexOf(Collections.max(plan.sigmas()));
    String changes =
        models.stream()
            .map(
                j ->
                    "from "
                        + j.text(j.exact())
                        + " to "
                        + j.text(j.mean(j.model.levels().get(top)))
                        + (models.size() > 1 ? " with " + j.model.model() : ""))
            .collect(Collectors.joining(", and "));
    return "Noise of sigma "
        + Numbers.compact(plan.sigmas().get(top))
        + (" takes the " + models.get(0).measure() + " for " + models.get(0).name() + " ")
        + (changes + ".");
  }

  private static Section noise(List<Judged> models, ToleranceStudy.Plan plan) {
    Judged first = models.get(0);
    List<String> headers =
        first.classes
            ? List.of("Sigma", "Accuracy", "95% interval", "5th percentile")
            : List.of("Sigma", "RMSE", "95% interval", "Closed form", "95th percentile");
    Table.Builder table = Table.builder(FitReport.columns("Model", headers));
    XyChart.Builder chart =
        XyChart.builder("Under noise: " + first.name(), Axis.linear("sigma"), first.axis())
            .caption(
                "Points are Monte Carlo, with their 95% intervals."
                    + (first.classes ? "" : " Dashed lines are the closed form."));
    boolean apart = false;
    for (Judged j : models) {
      String name = j.model.model();
      table.row(
          List.of(name, "none", j.text(j.exact()), "", "", "").subList(0, 1 + headers.size()));
      for (Tolerance.Level level : j.model.levels()) {
        List<String> cells = new ArrayList<>(List.of(name, Numbers.compact(level.sigma())));
        cells.add(j.text(j.mean(level)));
        cells.add(Numbers.range(j.low(level), j.high(level)));
        if (!j.classes) {
          double closedForm = level.predictedRmse().get(j.target);
          cells.add(j.text(closedForm));
          apart |= Math.abs(closedForm / j.mean(level) - 1) > CLOSED_FORM_GAP;
        }
        cells.add(j.text(j.of(level.percentile95(), level.accuracyPercentile5())));
        table.row(cells);
      }
      addCurves(chart, j);
    }
    Section.Builder section =
        Section.builder("Under noise: " + first.name())
            .add(table.build())
            .paragraph(
                plan.description()
                    + " Each of the "
                    + Numbers.count(2L * plan.pairs(), "draw")
                    + " stands for one chip, and 95% of them do at least as well as the last column.");
    if (apart) {
      section.paragraph(
          "The closed form is for small noise. Where it parts from Monte Carlo, trust the latter.");
    }
    if (models.stream().mapToInt(j -> j.model.rows()).distinct().count() > 1) {
      section.warning(
          "Missing cells leave the models different rows, so their errors are not comparable.");
    }
    return section.add(chart.build()).build();
  }

  private static void addCurves(XyChart.Builder chart, Judged j) {
    List<Double> rmse = j.model.rmse();
    List<Double> share = j.model.testAccuracy();
    List<Tolerance.Level> levels = new ArrayList<>(j.model.levels());
    levels.add(new Tolerance.Level(0, rmse, rmse, rmse, rmse, rmse, share, share, share, share));
    levels.sort(Comparator.comparingDouble(Tolerance.Level::sigma));
    double[] sigmas = each(levels, Tolerance.Level::sigma);
    chart.add(
        Series.lineAndPoints(j.model.model(), sigmas, each(levels, j::mean))
            .withErrorBars(each(levels, j::low), each(levels, j::high)));
    if (!j.classes) {
      chart.add(
          Series.dashed(
              j.model.model(), sigmas, each(levels, l -> l.predictedRmse().get(j.target))));
    }
  }

  private static Section rounding(List<Judged> models) {
    Judged first = models.get(0);
    String title = "Under rounding: " + first.name();
    List<String> headers =
        first.model.rounding().stream()
            .map(r -> StringUtils.capitalize(first.measure()) + " at " + r.bits() + " bits")
            .toList();
    Table.Builder table = Table.builder(FitReport.columns("Model", headers));
    XyChart.Builder chart =
        XyChart.builder(title, Axis.linear("bits"), first.classes ? first.axis() : Axis.log("RMSE"))
            .caption("Each layer is rounded to whole multiples of its own step.");
    for (Judged j : models) {
      List<String> cells = new ArrayList<>(List.of(j.model.model()));
      j.model.rounding().forEach(r -> cells.add(j.text(j.of(r.rmse(), r.accuracy()))));
      table.row(cells);
      List<Tolerance.Rounding> sorted = new ArrayList<>(j.model.rounding());
      sorted.sort(Comparator.comparingInt(Tolerance.Rounding::bits));
      chart.add(
          Series.lineAndPoints(
              j.model.model(),
              each(sorted, Tolerance.Rounding::bits),
              each(sorted, r -> j.of(r.rmse(), r.accuracy()))));
    }
    return Section.builder(title).add(table.build()).add(chart.build()).build();
  }

  private static Section causes(Tolerance model) {
    Table.Builder layers =
        Table.builder(FitReport.columns("Layer", List.of("Weights", "Share of the damage")));
    for (Tolerance.LayerShare layer : model.layers()) {
      layers.row(
          layer.layer() + (layer.layer() == model.layers().size() ? " (outputs)" : ""),
          Numbers.count(layer.weights()),
          Numbers.percent(layer.share()));
    }
    Section.Builder section =
        Section.builder("Where the damage comes from: " + model.model())
            .add(layers.build())
            .paragraph("The damage is the loss's expected rise under small noise, in closed form.");
    return (model.units().isEmpty() ? section : addUnits(section, model)).build();
  }

  private static Section.Builder addUnits(Section.Builder section, Tolerance model) {
    List<String> headers = new ArrayList<>(List.of("Share of the variance"));
    for (String target : model.targets()) {
      headers.add("RMSE without it" + (model.targets().size() > 1 ? ": " + target : ""));
    }
    Table.Builder table =
        Table.builder(FitReport.columns("Hidden unit", headers)).terminalRows(UNITS_ON_TERMINAL);
    IntervalChart.Builder chart =
        IntervalChart.builder(
                "Units that matter most: " + model.model(),
                Axis.linear("share of the variance, %").withRange(0, Double.NaN))
            .caption("The outputs' variance that the weights into and out of each unit cause.");
    for (Tolerance.UnitShare unit : model.units()) {
      String name =
          "unit " + unit.unit() + (model.layers().size() > 2 ? " of layer " + unit.layer() : "");
      List<String> cells = new ArrayList<>(List.of(name, Numbers.percent(unit.share())));
      unit.rmseWithout().forEach(rmse -> cells.add(Numbers.significant(rmse)));
      table.row(cells);
      chart.add(IntervalChart.Row.of(name, 100 * unit.share()));
    }
    return section.heading("Units that matter most").add(table.build()).add(chart.build());
  }
}
