package org.plumbline.reports.render.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.geom.Line2D;
import java.util.List;
import java.util.stream.DoubleStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.Chart;
import org.plumbline.reports.document.ContourChart;
import org.plumbline.reports.document.FlameGraph;
import org.plumbline.reports.document.Grid;
import org.plumbline.reports.document.IntervalChart;
import org.plumbline.reports.document.MatrixChart;
import org.plumbline.reports.document.Series;
import org.plumbline.reports.document.Tone;
import org.plumbline.reports.document.XyChart;
import org.plumbline.reports.render.chart.Scale.Tick;
import org.w3c.dom.Element;

class ChartProperties {
  @Provide
  Arbitrary<double[]> awkward() {
    return Arbitraries.of(
            0.0,
            1.0,
            1 + 1e-15,
            1 + 1e-9,
            -2.5,
            7e5,
            1e-300,
            1e300,
            Double.MIN_VALUE,
            Double.MAX_VALUE,
            -Double.MAX_VALUE,
            Double.NaN,
            Double.POSITIVE_INFINITY)
        .array(double[].class)
        .ofSize(4);
  }

  @Property(seed = "1", tries = 500)
  void aScaleHoldsItsValuesAndItsTicks(@ForAll("awkward") double[] values, @ForAll boolean log) {
    Axis axis = log ? Axis.log("") : Axis.linear("");
    Scale scale = Scale.fit(axis, DoubleStream.of(values));
    assertThat(scale.high() - scale.low()).isPositive().isFinite();
    DoubleStream.of(values)
        .filter(axis::canShow)
        .forEach(value -> assertThat(scale.position(value)).isBetween(scale.low(), scale.high()));
    assertThat(scale.ticks()).isNotEmpty().extracting(Tick::label).doesNotHaveDuplicates();
  }

  @Property(seed = "2", tries = 12)
  void anyNumbersCanBeDrawn(
      @ForAll("awkward") double[] a, @ForAll("awkward") double[] b, @ForAll boolean log) {
    Axis axis = log ? Axis.log("") : Axis.linear("");
    XyChart xy =
        XyChart.builder("", axis, axis)
            .add(Series.steps("a", a, b).withBand(a, b))
            .add(Series.points("b", b, a).withErrorBars(b, a))
            .add(Series.line("c", new double[0], new double[0]))
            .marker(a[0], b[0], "m", Tone.BAD)
            .verticalLine(a[1], "v")
            .build();
    MatrixChart.Labels rows = new MatrixChart.Labels("", List.of("a", "b"));
    MatrixChart.Labels columns = new MatrixChart.Labels("", List.of("1", "2", "3", "4"));
    List<Chart> charts =
        List.of(
            xy,
            ContourChart.of(
                xy, "", new double[] {1, 2, 3, 4}, new double[] {1, 2}, new double[][] {a, b}),
            IntervalChart.builder("", axis)
                .add(IntervalChart.Row.of("", a[0], a[1], a[2]).withDots(b))
                .build(),
            IntervalChart.builder("", axis).build(),
            MatrixChart.weights("", rows, columns, new double[][] {a, b}));
    for (Chart chart : charts) {
      assertThat(SvgCharts.standalone(chart)).doesNotContain("NaN", "Infinity", "\uFFFD");
    }
  }

  @Example
  void ticksAreRoundNumbers() {
    assertThat(Ticks.linear(-0.02, 1.02, false))
        .extracting(Tick::label)
        .containsExactly("0", "0.2", "0.4", "0.6", "0.8", "1.0");
    assertThat(Ticks.linear(0.9, 3.1, true)).extracting(Tick::label).containsExactly("1", "2", "3");
    assertThat(Ticks.logarithmic(-12.5, 0.5))
        .extracting(Tick::label)
        .containsExactly("1e-12", "1e-10", "1e-8", "1e-6", "1e-4", "1e-2", "1");
    assertThat(Ticks.logarithmic(0, 1.1))
        .extracting(Tick::label)
        .containsExactly("1", "2", "5", "10");
    assertThat(Ticks.logarithmic(Math.log10(70), Math.log10(490)))
        .as("labels that would touch at the crowded end")
        .extracting(Tick::label)
        .containsExactly("100", "200", "300", "400");
  }

  @Example
  void aLabelStaysAtItsLineWhereTheDataCrowdIt() {
    XyChart chart =
        XyChart.builder("", Axis.linear("").withRange(0, 1), Axis.linear("").withRange(0, 1))
            .add(Series.points("", new double[] {0.95, 0.95}, new double[] {0.47, 0.53}))
            .horizontalLine(0.5, "target")
            .build();
    Plot plot = new XyDrawing(chart).draw();
    Element label = (Element) plot.marks().element().getLastChild();
    assertThat(label.getTextContent()).isEqualTo("target");
    assertThat(Double.parseDouble(label.getAttribute("y")) - plot.y(0.5)).isBetween(-15.0, 15.0);
  }

  @Example
  void aLineDoesNotBridgeAPointThatCannotBeShown() {
    XyChart chart =
        XyChart.builder("", Axis.linear(""), Axis.log(""))
            .add(Series.line("", new double[] {1, 2, 3, 4, 5}, new double[] {1, 2, 0, 3, 4}))
            .build();
    Element marks = new XyDrawing(chart).draw().marks().element();
    assertThat(marks.getElementsByTagName("path").getLength()).isEqualTo(2);
  }

  @Example
  void aLongTitleIsCutBeforeItGetsTooSmallToRead() {
    Element title = Svg.root().text("long ".repeat(60), 0, 0, "start", "black").fit(400).element();
    assertThat(title.getTextContent()).contains("…");
    assertThat(Double.parseDouble(title.getAttribute("font-size"))).isBetween(9.0, 10.0);
  }

  @Example
  void aNarrowAxisLeavesOutLabelsThatWouldOverlap() {
    Scale x = new Scale("", false, 0, 1, List.of(new Tick(0.5, "120000"), new Tick(0.6, "140000")));
    Scale y = new Scale("", false, 0, 1, List.of(new Tick(0.5, "6-20-1x1024 gradient")));
    assertThat(new Plot(x, y, Plot.Arrangement.ROWS, Plot.WIDTH, 40, List.of()).toSvg("", false))
        .contains(">120000<")
        .doesNotContain(">140000<");
  }

  @Example
  void aWeightDiagramNamesOnlyTheSignsThatOccur() {
    MatrixChart.Labels one = new MatrixChart.Labels("", List.of("a"));
    MatrixChart lengths = MatrixChart.weights("", one, one, new double[][] {{2}});
    assertThat(SvgCharts.inline(lengths))
        .contains("positive, up to 2.00")
        .doesNotContain("negative");
  }

  @Example
  void noLevelIsLabelledOverAPath() {
    XyChart path =
        XyChart.builder("", Axis.linear(""), Axis.linear(""))
            .add(Series.line("", new double[] {0, 200}, new double[] {0, 200}))
            .build();
    XyDrawing drawing = new XyDrawing(path);
    Plot plot = drawing.draw();
    Callouts callouts = drawing.callouts(plot);
    assertThat(callouts.over("1.5", plot.x(100), plot.y(100))).isFalse();
    assertThat(callouts.over("1.5", plot.x(150), plot.y(50))).isTrue();
  }

  @Example
  void aFrameTooNarrowForItsNameTellsItUnderThePointer() {
    List<FlameGraph.Stack> stacks =
        List.of(
            new FlameGraph.Stack(List.of("A.run"), 99, 99),
            new FlameGraph.Stack(List.of("A.run", "B.rarelyCalled"), 0.5, 1));
    assertThat(SvgCharts.inline(new FlameGraph("", "", "ns", stacks)))
        .contains("<title>B.rarelyCalled: from 0.500 to 1.00 ns</title>", ">A.run</text>");
  }

  @Example
  void theContourOfAPlaneIsExact() {
    Grid plane = Grid.of(new double[][] {{0, 1, 2}, {2, 3, 4}, {4, 5, 6}});
    double[] steps = {0, 1, 2};
    List<Line2D> segments = ContourDrawing.segments(plane, steps, steps, 2.5);
    assertThat(segments)
        .allSatisfy(s -> assertThat(s.getX1() + 2 * s.getY1()).isCloseTo(2.5, within(1e-15)));
    assertThat(segments.stream().mapToDouble(s -> s.getP1().distance(s.getP2())).sum())
        .isCloseTo(Math.sqrt(5), within(1e-15));
  }

  @Example
  void aSaddleCutsOffTheCornersThatItsCentreIsUnlike() {
    Grid saddle = Grid.of(new double[][] {{1, 0}, {0, 1}});
    double[] steps = {0, 1};
    // Above the centre's 0.5 the high corners are islands, and their lines run across the diagonal.
    assertThat(ContourDrawing.segments(saddle, steps, steps, 0.75))
        .hasSize(2)
        .allMatch(s -> s.getX1() + s.getY1() == s.getX2() + s.getY2());
    assertThat(ContourDrawing.segments(saddle, steps, steps, 0.25))
        .hasSize(2)
        .allMatch(s -> s.getX1() - s.getY1() == s.getX2() - s.getY2());
  }
}
