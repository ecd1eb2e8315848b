package org.plumbline.reports.render.chart;

import static java.util.stream.Collectors.joining;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.IntervalChart;
import org.plumbline.reports.document.IntervalChart.Row;
import org.plumbline.reports.document.Tone;
import org.plumbline.reports.render.chart.Plot.LegendEntry;
import org.plumbline.reports.render.chart.Scale.Tick;

/**
 * Draws an {@link IntervalChart}: rows gathered under their labels, from the top down. Short labels
 * stand to the left; long ones get a line of their own above their rows.
 */
final class IntervalDrawing {
  private static final int PITCH = 16;
  private static final int GAP = 9;
  private static final int WIDEST_AT_LEFT = 170;

  private record Category(String label, int top, List<Row> rows) {}

  private IntervalDrawing() {}

  static Plot draw(IntervalChart chart) {
    Map<String, List<Row>> byLabel =
        chart.rows().stream()
            .collect(Collectors.groupingBy(Row::label, LinkedHashMap::new, Collectors.toList()));
    boolean atLeft =
        byLabel.keySet().stream().allMatch(name -> TextWidth.of(name) <= WIDEST_AT_LEFT);
    int labelHeight = atLeft ? 0 : PITCH;
    List<Category> categories = new ArrayList<>();
    List<Tick> ticks = new ArrayList<>();
    int height =
        chart.references().stream().allMatch(line -> line.label().isEmpty()) ? 0 : PITCH + 2;
    for (Map.Entry<String, List<Row>> entry : byLabel.entrySet()) {
      int own = labelHeight + entry.getValue().size() * PITCH + GAP;
      categories.add(new Category(entry.getKey(), height, entry.getValue()));
      ticks.add(new Tick(height + own / 2.0, entry.getKey()));
      height += own;
    }
    height = Math.max(height, 2 * PITCH);
    List<String> groups = chart.rows().stream().map(Row::group).distinct().toList();
    List<LegendEntry> legend =
        IntStream.range(0, groups.size())
            .filter(look -> !groups.get(look).isEmpty())
            .mapToObj(
                look ->
                    LegendEntry.of(groups.get(look), Palette.colour(look), Palette.symbol(look)))
            .toList();
    Scale rows = new Scale("", false, 0, height, atLeft ? ticks : List.of());
    Plot plot = new Plot(values(chart), rows, Plot.Arrangement.ROWS, Plot.WIDTH, height, legend);
    Callouts callouts = new Callouts(plot);
    chart.references().forEach(callouts::verticalLine);
    Rectangle2D area = plot.area();
    for (Category category : categories) {
      double top = plot.y(category.top);
      plot.marks().stroke(Svg.words("M", area.getX(), top, "H", area.getMaxX()), Palette.GRID, 1);
      if (!atLeft) {
        String label = TextWidth.shorten(category.label, area.getWidth());
        callouts.write(label, Callouts.box(label, area.getX(), top + 3), Palette.INK);
      }
      double y = top + labelHeight + (GAP + PITCH) / 2.0;
      for (Row row : category.rows) {
        paint(plot, chart.axis(), row, groups.indexOf(row.group()), y);
        y += PITCH;
      }
    }
    return plot;
  }

  private static Scale values(IntervalChart chart) {
    DoubleStream.Builder values = DoubleStream.builder();
    for (Row row : chart.rows()) {
      values.add(row.value()).add(row.low()).add(row.high());
      row.dots().forEach(values::add);
    }
    chart.references().forEach(line -> values.add(line.value()));
    return Scale.fit(chart.axis(), values.build());
  }

  private static void paint(Plot plot, Axis axis, Row row, int look, double y) {
    String colour = row.tone() == Tone.NEUTRAL ? Palette.colour(look) : Palette.colour(row.tone());
    // Samples lie above and below the interval by turns, so that neither hides the other.
    double[] xs = row.dots().stream().filter(axis::canShow).mapToDouble(plot::x).sorted().toArray();
    String dots =
        IntStream.range(0, xs.length)
            .mapToObj(k -> Svg.words("M", xs[k], y + (k % 2 == 0 ? -5 : 5), "h0"))
            .collect(joining());
    if (!dots.isEmpty()) {
      plot.marks().stroke(dots, colour, 3.6).set("opacity", 0.55);
    }
    if (!Double.isNaN(row.low()) && !Double.isNaN(row.high())) {
      plot.marks()
          .stroke(
              Svg.words("M", plot.x(row.low()), y, "H", plot.x(row.high())), colour, Palette.LINE);
    }
    if (axis.canShow(row.value())) {
      String symbol = Svg.words("M", plot.x(row.value()), y, Palette.symbol(look));
      plot.marks().add("path", "d", symbol, "fill", colour);
    }
  }
}
