package org.plumbline.reports.fit;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.plumbline.core.optimize.Result;
import org.plumbline.core.train.Dataset;
import org.plumbline.core.train.Fit;
import org.plumbline.core.train.Model;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.XyChart;

/** The validation curve, the learning curve, and predicted against observed. */
final class FitCharts {
  private static final int MOST_POINTS = 1500;
  private static final int MOST_TARGETS = 8;

  private FitCharts() {}

  static Section section(FitOutcome outcome) {
    Section.Builder section = Section.builder("Charts").detail();
    for (int m = 0; m < Math.min(MOST_TARGETS, outcome.errors().size()); m++) {
      if (!outcome.errors().get(m).hasClasses()) {
        section.add(agreement(outcome, m));
      }
    }
    if (!outcome.fit().validation().isEmpty()) {
      section.add(validation(outcome));
    }
    return section.add(learning(outcome.fit().runs())).build();
  }

  private static XyChart validation(FitOutcome outcome) {
    List<Fit.Score> scores =
        outcome.fit().validation().stream()
            .filter(score -> Double.isFinite(score.heldOut()))
            .toList();
    double[] mus = each(scores, Fit.Score::mu);
    return XyChart.builder("Validation curve", Axis.log("mu"), Axis.log(outcome.lossName()))
        .add(
            Series.lineAndPoints(
                "training rows", mus, each(scores, s -> outcome.loss(s.training()))))
        .add(
            Series.lineAndPoints(
                    outcome.validationRows() + " rows",
                    mus,
                    each(scores, s -> outcome.loss(s.heldOut())))
                .withBand(
                    each(scores, s -> outcome.loss(s.heldOut() - s.standardError())),
                    each(scores, s -> outcome.loss(s.heldOut() + s.standardError()))))
        .verticalLine(outcome.fit().mu(), "chosen")
        .caption("The mean over the folds. The band is one standard error to either side.")
        .build();
  }

  private static XyChart learning(List<Result> runs) {
    DoubleStream.Builder iterations = DoubleStream.builder();
    DoubleStream.Builder values = DoubleStream.builder();
    double before = 0;
    for (Result run : runs) {
      for (Result.Sample sample : run.curve()) {
        iterations.add(before + sample.iteration());
        values.add(sample.value());
      }
      before += run.iterations();
    }
    return XyChart.builder("Learning curve", Axis.linear("iteration"), Axis.log("objective"))
        .add(Series.line("", iterations.build().toArray(), values.build().toArray()))
        .caption("The error with its penalty and noise terms, in the run that gave the model.")
        .build();
  }

  private static XyChart agreement(FitOutcome outcome, int m) {
    String name = outcome.errors().get(m).name();
    XyChart.Builder chart =
        XyChart.builder(
            "Predicted against observed: " + name,
            Axis.linear("observed " + name),
            Axis.linear("predicted"));
    Series train = points("training rows", outcome.model(), outcome.split().train(), m);
    chart.add(train);
    if (outcome.isTested()) {
      chart.add(points("held-out rows", outcome.model(), outcome.split().test(), m));
    }
    double[] observed = each(train.points(), Series.Point::x);
    double[] ends = {
      DoubleStream.of(observed).min().orElseThrow(), DoubleStream.of(observed).max().orElseThrow()
    };
    boolean thinned =
        Math.max(outcome.split().train().rows(), outcome.split().test().rows()) > MOST_POINTS;
    return chart
        .add(Series.dashed("exact", ends, ends))
        .caption(
            thinned
                ? "A point for each of an evenly spaced sample of the rows."
                : "A point for each row.")
        .build();
  }

  private static Series points(String name, Model model, Dataset data, int m) {
    int count = Math.min(MOST_POINTS, data.rows());
    int[] rows =
        IntStream.range(0, count).map(i -> (int) ((long) i * data.rows() / count)).toArray();
    return Series.points(
        name,
        IntStream.of(rows).mapToDouble(r -> data.target(r, m)).toArray(),
        IntStream.of(rows).mapToDouble(r -> model.predict(data.inputRow(r))[m]).toArray());
  }

  static <T> double[] each(List<T> items, ToDoubleFunction<T> value) {
    return items.stream().mapToDouble(value).toArray();
  }
}
