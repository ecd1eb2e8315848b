package org.plumbline.reports.render;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.plumbline.core.Seeds;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.Cell;
import org.plumbline.reports.document.Chart;
import org.plumbline.reports.document.Column;
import org.plumbline.reports.document.ContourChart;
import org.plumbline.reports.document.Document;
import org.plumbline.reports.document.FlameGraph;
import org.plumbline.reports.document.IntervalChart;
import org.plumbline.reports.document.IntervalChart.Row;
import org.plumbline.reports.document.MatrixChart;
import org.plumbline.reports.document.MatrixChart.Labels;
import org.plumbline.reports.document.Section;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.Table;
import org.plumbline.reports.document.Tone;
import org.plumbline.reports.document.XyChart;

/** A document with every kind of block and chart, which shows a given text wherever text can go. */
public final class SampleReport {
  private static final double[] STEPS = IntStream.rangeClosed(1, 200).asDoubleStream().toArray();

  private final String text;
  private final UniformRandomProvider random = Seeds.stream(1);

  private SampleReport(String text) {
    this.text = text;
  }

  /** Returns the document. */
  public static Document with(String text) {
    SampleReport sample = new SampleReport(text);
    return Document.of(
        "Sample " + text,
        Tone.BAD,
        "1 of 2 checks is wrong: " + text,
        sample.words(),
        Section.builder("Curves")
            .add(sample.curves())
            .add(sample.estimates())
            .add(sample.cloud())
            .add(sample.profile())
            .build(),
        Section.builder("Rows")
            .add(sample.forks(""))
            .add(sample.forks("org.example.LongBenchmarkName."))
            .build(),
        Section.builder("Map").add(sample.map()).build(),
        sample.matrices(),
        Section.builder("Flames").add(sample.flames()).build());
  }

  private Section words() {
    return Section.builder(text)
        .finding(Tone.GOOD, text)
        .warning(text)
        .heading(text)
        .paragraph(text)
        .bullets(List.of(text, "second"))
        .fact(text, text)
        .fact("Seed", "1")
        .code(text)
        .add(
            Table.builder(Column.text(text), Column.number("Error"), Column.text("Verdict"))
                .row(text, "1.2e-13", Cell.of("correct", Tone.GOOD))
                .row("curvature", "0.5", Cell.of("wrong", Tone.BAD))
                .build())
        .build();
  }

  private Chart curves() {
    XyChart.Builder chart = XyChart.builder("Eleven curves", Axis.log("iteration"), Axis.log(text));
    for (int k = 0; k < 11; k++) {
      double rate = 0.3 + 0.25 * k;
      double[] y = map(STEPS, x -> 100 * Math.pow(x, -rate) + 1e-3);
      chart.add(
          Series.line("method " + k, STEPS, y)
              .withBand(map(y, v -> v / 1.3), map(y, v -> v * 1.3)));
    }
    return chart.horizontalLine(0.01, text).caption(text).build();
  }

  private Chart estimates() {
    double[] x = {0.01, 0.02, 0.05, 0.1, 0.2};
    double[] y = map(x, s -> 5 + 60 * s * s);
    return XyChart.builder(text, Axis.log(text), Axis.linear("error"))
        .add(Series.points(text, x, y).withErrorBars(map(y, v -> v - 0.1), map(y, v -> v + 0.1)))
        .add(Series.dashed("closed form", x, map(x, s -> 5 + 70 * s * s)))
        .marker(0.1, 5.6, text, Tone.BAD)
        .verticalLine(0.03, text)
        .build();
  }

  private Chart cloud() {
    double[] x = random.doubles(1000, 0, 80).toArray();
    return XyChart.builder(
            "Predicted against observed", Axis.linear("observed"), Axis.linear("predicted"))
        .add(
            Series.points(
                "test", x, map(x, v -> v + 20 * (random.nextDouble() - random.nextDouble()))))
        .add(Series.dashed("", new double[] {0, 80}, new double[] {0, 80}))
        .build();
  }

  private static Chart profile() {
    double[] x = {1, 1.5, 2, 3, 4};
    return XyChart.builder("Profile", Axis.log("ratio"), Axis.linear("share").withRange(0, 1))
        .add(Series.steps("a", x, new double[] {0.6, 0.8, 0.9, 1, 1}))
        .add(Series.steps("b", x, new double[] {0, 0, 0.4, 0.5, 0.7}))
        .build();
  }

  private Chart forks(String prefix) {
    IntervalChart.Builder chart =
        IntervalChart.builder("Forks", Axis.linear("ns")).reference(50, text);
    for (String name : List.of(text, "parse", "write")) {
      double mean = 40 + 30 * random.nextDouble();
      for (String side : List.of("old", text)) {
        double[] dots = random.doubles(8, mean - 4, mean + 4).toArray();
        chart.add(Row.of(prefix + name, mean, mean - 2, mean + 2).inGroup(side).withDots(dots));
        mean *= 1.1;
      }
    }
    return chart.add(Row.of("alone", 55).withTone(Tone.BAD)).build();
  }

  private Chart map() {
    double[] grid = IntStream.rangeClosed(-30, 30).mapToDouble(k -> k / 15.0).toArray();
    double[][] heights =
        DoubleStream.of(grid)
            .mapToObj(y -> map(grid, x -> Math.pow(1 - x, 2) + 5 * Math.pow(y - x * x, 2)))
            .toArray(double[][]::new);
    XyChart path =
        XyChart.builder("Valley", Axis.linear("w1"), Axis.linear("w2"))
            .add(
                Series.lineAndPoints(
                    "bpq", new double[] {-1.5, -0.5, 0.3, 1}, new double[] {-1, 0.4, 0, 1}))
            .marker(1, 1, "minimum", Tone.NEUTRAL)
            .caption("Lines join points of equal height.")
            .build();
    return ContourChart.of(path, text, grid, grid, heights);
  }

  private Chart flames() {
    return new FlameGraph(
        "Flames",
        text,
        "ns",
        List.of(
            new FlameGraph.Stack(List.of("Json.parse"), 100, 100),
            new FlameGraph.Stack(List.of("Json.parse", "Lexer.next", "Lexer.readNumber"), 200, 420),
            new FlameGraph.Stack(List.of("Json.parse", "Lexer.next", text), 150, 90),
            new FlameGraph.Stack(
                List.of("Json.parse", "ConcurrentHashMap.computeIfAbsent"), 60, 60)));
  }

  private Section matrices() {
    Labels rows = new Labels("unit", List.of("1", "2", "3", "4", text));
    Labels columns = new Labels(text, List.of("bias", "x1", "x2", text));
    double[][] values =
        IntStream.range(0, 5)
            .mapToObj(row -> random.doubles(4, -2, 3).toArray())
            .toArray(double[][]::new);
    return Section.builder("Matrices")
        .detail()
        .paragraph("Only in files.")
        .add(MatrixChart.weights("Weights", rows, columns, values).withCaption(text))
        .build();
  }

  private static double[] map(double[] values, DoubleUnaryOperator function) {
    return DoubleStream.of(values).map(function).toArray();
  }
}
