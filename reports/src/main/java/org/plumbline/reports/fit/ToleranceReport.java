package org.plumbline.reports.fit;

import static org.plumbline.reports.fit.FitCharts.each;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.plumbline.core.kernel.KernelKind;
import org.plumbline.reports.cli.Environment;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.BarChart;
import org.plumbline.reports.document.Column;
import org.plumbline.reports.document.Document;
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

  private ToleranceReport() {}

  static Document document(
      List<Tolerance> models, ToleranceStudy.Plan plan, TrainingTable table, KernelKind kernel) {
    List<Section> sections = new ArrayList<>();
    for (int m = 0; m < models.get(0).targets().size(); m++) {
      sections.add(noise(models, plan, m));
      sections.add(rounding(models, m));
    }
    models.forEach(model -> sections.add(units(model)));
    sections.add(TableSection.of(table, 0));
    sections.add(
        Environment.current()
            .section(plan.seed())
            .fact("Kernel", KernelOption.describe(kernel))
            .build());
    return new Document(
        "Tolerance of weight noise and rounding", Tone.NEUTRAL, verdict(models, plan), sections);
  }

  private static String verdict(List<Tolerance> models, ToleranceStudy.Plan plan) {
    int top =
        IntStream.range(0, plan.sigmas().size())
            .boxed()
            .max(Comparator.comparing(plan.sigmas()::get))
            .orElseThrow();
    String changes =
        models.stream()
            .map(
                model ->
                    "from "
                        + Numbers.significant(model.rmse().get(0))
                        + " to "
                        + Numbers.significant(model.levels().get(top).rmse().get(0))
                        + (models.size() > 1 ? " with " + model.model() : ""))
            .collect(Collectors.joining(", and "));
    return "Noise of sigma "
        + Numbers.compact(plan.sigmas().get(top))
        + " takes the RMSE for "
        + models.get(0).targets().get(0)
        + " "
        + changes
        + ".";
  }

  private static Section noise(List<Tolerance> models, ToleranceStudy.Plan plan, int m) {
    String target = models.get(0).targets().get(m);
    Table.Builder table =
        Table.builder(
            Column.text("Model"),
            Column.number("Sigma"),
            Column.number("RMSE"),
            Column.number("95% interval"),
            Column.number("Closed form"),
            Column.number("95th percentile"));
    XyChart.Builder chart =
        XyChart.builder("Error under noise: " + target, Axis.linear("sigma"), Axis.linear("RMSE"))
            .caption(
                "Points are Monte Carlo, with their 95% intervals. Dashed lines are the closed form.");
    boolean apart = false;
    for (Tolerance model : models) {
      table.row(model.model(), "none", Numbers.significant(model.rmse().get(m)), "", "", "");
      for (Tolerance.Level level : model.levels()) {
        table.row(
            model.model(),
            Numbers.compact(level.sigma()),
            Numbers.significant(level.rmse().get(m)),
            Numbers.range(level.low().get(m), level.high().get(m)),
            Numbers.significant(level.predictedRmse().get(m)),
            Numbers.significant(level.percentile95().get(m)));
        apart |= Math.abs(level.predictedRmse().get(m) / level.rmse().get(m) - 1) > CLOSED_FORM_GAP;
      }
      addCurves(chart, model, m);
    }
    Section.Builder section =
        Section.builder("Under noise: " + target)
            .add(table.build())
            .paragraph(
                plan.description()
                    + " Each of the "
                    + Numbers.count(2L * plan.pairs(), "draw")
                    + " stands for one chip, and 95% of them stay within the last column.");
    if (apart) {
      section.paragraph(
          "The closed form is for small noise. Where it parts from Monte Carlo, trust the latter.");
    }
    if (models.stream().mapToInt(Tolerance::rows).distinct().count() > 1) {
      section.warning(
          "Missing cells leave the models different rows, so their errors are not comparable.");
    }
    return section.add(chart.build()).build();
  }

  private static void addCurves(XyChart.Builder chart, Tolerance model, int m) {
    List<Double> exact = model.rmse();
    List<Tolerance.Level> levels = new ArrayList<>(model.levels());
    levels.add(new Tolerance.Level(0, exact, exact, exact, exact, exact));
    levels.sort(Comparator.comparingDouble(Tolerance.Level::sigma));
    double[] sigmas = each(levels, Tolerance.Level::sigma);
    chart.add(
        Series.lineAndPoints(model.model(), sigmas, each(levels, level -> level.rmse().get(m)))
            .withErrorBars(
                each(levels, level -> level.low().get(m)),
                each(levels, level -> level.high().get(m))));
    chart.add(
        Series.dashed(model.model(), sigmas, each(levels, level -> level.predictedRmse().get(m))));
  }

  private static Section rounding(List<Tolerance> models, int m) {
    String target = models.get(0).targets().get(m);
    List<Column> columns = new ArrayList<>(List.of(Column.text("Model")));
    models
        .get(0)
        .rounding()
        .forEach(r -> columns.add(Column.number("RMSE at " + r.bits() + " bits")));
    Table.Builder table = Table.builder(columns);
    XyChart.Builder chart =
        XyChart.builder("Error under rounding: " + target, Axis.linear("bits"), Axis.log("RMSE"))
            .caption("Each layer is rounded to whole multiples of its own step.");
    for (Tolerance model : models) {
      List<String> cells = new ArrayList<>(List.of(model.model()));
      model.rounding().forEach(r -> cells.add(Numbers.significant(r.rmse().get(m))));
      table.row(cells);
      List<Tolerance.Rounding> sorted =
          model.rounding().stream()
              .sorted(Comparator.comparingInt(Tolerance.Rounding::bits))
              .toList();
      chart.add(
          Series.lineAndPoints(
              model.model(),
              each(sorted, Tolerance.Rounding::bits),
              each(sorted, r -> r.rmse().get(m))));
    }
    return Section.builder("Under rounding: " + target)
        .add(table.build())
        .add(chart.build())
        .build();
  }

  private static Section units(Tolerance model) {
    List<Column> columns =
        new ArrayList<>(List.of(Column.number("Unit"), Column.number("Share of the noise")));
    model
        .targets()
        .forEach(
            target ->
                columns.add(
                    Column.number(
                        "RMSE without it" + (model.targets().size() > 1 ? ": " + target : ""))));
    Table.Builder table = Table.builder(columns).terminalRows(UNITS_ON_TERMINAL);
    BarChart.Builder chart =
        BarChart.builder(
                "Where the noise comes from: " + model.model(), "share of the outputs' variance, %")
            .caption("The variance that the weights into and out of each hidden unit cause.");
    for (Tolerance.Unit unit : model.units()) {
      List<String> cells =
          new ArrayList<>(List.of(Integer.toString(unit.unit()), Numbers.percent(unit.share())));
      unit.rmseWithout().forEach(rmse -> cells.add(Numbers.significant(rmse)));
      table.row(cells);
      chart.bar("unit " + unit.unit(), 100 * unit.share());
    }
    return Section.builder("Units that matter most: " + model.model())
        .add(table.build())
        .add(chart.build())
        .build();
  }
}
