package org.plumbline.reports.render.chart;

import java.awt.Color;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jfree.chart.LegendItem;
import org.plumbline.reports.document.IntervalChart;
import org.plumbline.reports.document.IntervalChart.Row;
import org.plumbline.reports.document.Reference;
import org.plumbline.reports.document.Tone;
import org.plumbline.reports.render.chart.Scale.Tick;

/**
 * Draws an {@link IntervalChart}: rows gathered under their labels, from the top down. Short labels
 * stand to the left; long ones get a line of their own above their rows.
 */
final class IntervalDrawing {
  private static final int PITCH = 16;
  private static final int GAP = 9;
  private static final int WIDEST_AT_LEFT = 170;

  private record Category(String label, int top, List<Row> rows) {
    Tick tick() {
      return new Tick(top + (rows.size() * PITCH + GAP) / 2.0, Pen.shorten(label, WIDEST_AT_LEFT));
    }
  }

  private final IntervalChart chart;
  private final List<String> groups;
  private final List<Category> categories = new ArrayList<>();
  private final int labelHeight;
  private final int height;

  IntervalDrawing(IntervalChart chart) {
    this.chart = chart;
    this.groups = chart.rows().stream().map(Row::group).distinct().toList();
    Map<String, List<Row>> byLabel =
        chart.rows().stream()
            .collect(Collectors.groupingBy(Row::label, LinkedHashMap::new, Collectors.toList()));
    this.labelHeight =
        byLabel.keySet().stream().allMatch(name -> Pen.width(name, Palette.FONT) <= WIDEST_AT_LEFT)
            ? 0
            : PITCH;
    int top = chart.references().stream().allMatch(line -> line.label().isEmpty()) ? 0 : PITCH + 2;
    for (Map.Entry<String, List<Row>> entry : byLabel.entrySet()) {
      categories.add(new Category(entry.getKey(), top, entry.getValue()));
      top += labelHeight + entry.getValue().size() * PITCH + GAP;
    }
    this.height = Math.max(top, 2 * PITCH);
  }

  Drawing drawing() {
    DoubleStream.Builder values = DoubleStream.builder();
    for (Row row : chart.rows()) {
      values.add(row.value()).add(row.low()).add(row.high());
      row.dots().forEach(values::add);
    }
    chart.references().stream().map(Reference::value).forEach(values::add);
    List<LegendItem> legend =
        IntStream.range(0, groups.size())
            .filter(look -> !groups.get(look).isEmpty())
            .mapToObj(
                look -> Legend.symbol(groups.get(look), Palette.colour(look), Palette.symbol(look)))
            .toList();
    List<Tick> ticks =
        labelHeight == 0 ? categories.stream().map(Category::tick).toList() : List.of();
    return new Drawing(
        Scale.fit(chart.axis(), values.build()),
        new Scale("", false, 0, height, ticks),
        Drawing.Layout.ROWS,
        height,
        legend,
        this::paint);
  }

  private void paint(Pen pen) {
    Rectangle2D area = pen.area();
    for (Category category : categories) {
      double top = pen.y(category.top());
      pen.stroke(
          new Line2D.Double(area.getMinX(), top, area.getMaxX(), top),
          Palette.GRID,
          Palette.HAIRLINE);
      int line = category.top() + labelHeight + (GAP + PITCH) / 2;
      for (Row row : category.rows()) {
        paintRow(pen, row, pen.y(line));
        line += PITCH;
      }
    }
    chart.references().forEach(pen::verticalLine);
    if (labelHeight > 0) {
      for (Category category : categories) {
        String label = Pen.shorten(category.label(), area.getWidth() - 4);
        double top = pen.y(category.top() + 3);
        pen.fill(
            new Rectangle2D.Double(area.getX(), top, Pen.width(label, Palette.FONT) + 4, PITCH),
            Color.WHITE);
        pen.text(label, area.getX() + 1, top + PITCH / 2.0, Palette.FONT, Palette.INK);
      }
    }
  }

  private void paintRow(Pen pen, Row row, double y) {
    int look = groups.indexOf(row.group());
    Color colour = row.tone() == Tone.NEUTRAL ? Palette.colour(look) : Palette.colour(row.tone());
    paintDots(pen, row.dots(), y, colour);
    if (!Double.isNaN(row.low()) && !Double.isNaN(row.high())) {
      pen.stroke(
          new Line2D.Double(pen.x(row.low()), y, pen.x(row.high()), y), colour, Palette.LINE);
    }
    if (chart.axis().canShow(row.value())) {
      pen.symbol(Palette.symbol(look), pen.x(row.value()), y, colour);
    }
  }

  /** Samples lie above and below the interval by turns, so that neither hides the other. */
  private void paintDots(Pen pen, List<Double> samples, double y, Color colour) {
    double[] xs =
        samples.stream().filter(chart.axis()::canShow).mapToDouble(pen::x).sorted().toArray();
    Path2D dots = new Path2D.Double();
    for (int k = 0; k < xs.length; k++) {
      double shifted = y + (k % 2 == 0 ? -5 : 5);
      dots.append(new Line2D.Double(xs[k], shifted, xs[k], shifted), false);
    }
    if (xs.length > 0) {
      pen.stroke(dots, Palette.faded(colour, 0.55), Palette.round(3.6f));
    }
  }
}
