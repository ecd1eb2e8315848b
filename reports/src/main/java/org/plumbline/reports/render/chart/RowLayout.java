package org.plumbline.reports.render.chart;

import java.awt.Color;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jfree.chart.LegendItem;
import org.plumbline.reports.document.Reference;
import org.plumbline.reports.render.chart.Scale.Tick;

/**
 * The vertical layout that interval and bar charts share: items gathered under their labels, from
 * the top down. Short labels stand to the left; long ones get a line of their own above their
 * items.
 */
final class RowLayout<T> {
  static final int PITCH = 16;
  private static final int GAP = 9;
  private static final int WIDEST_AT_LEFT = 170;

  /** Paints the items of one label, whose first line is centred on {@code firstLine}. */
  interface Marks<T> {
    void paint(Pen pen, List<T> items, int firstLine);
  }

  private record Group<T>(String label, int top, List<T> items) {}

  private final List<Group<T>> groups = new ArrayList<>();
  private final List<Reference> references;
  private final int labelHeight;
  private final int height;

  RowLayout(List<T> items, Function<T, String> label, List<Reference> references) {
    Map<String, List<T>> byLabel =
        items.stream()
            .collect(Collectors.groupingBy(label, LinkedHashMap::new, Collectors.toList()));
    this.references = references;
    this.labelHeight =
        byLabel.keySet().stream().allMatch(name -> Pen.width(name, Palette.FONT) <= WIDEST_AT_LEFT)
            ? 0
            : PITCH;
    int top = references.stream().allMatch(line -> line.label().isEmpty()) ? 0 : PITCH + 2;
    for (Map.Entry<String, List<T>> entry : byLabel.entrySet()) {
      groups.add(new Group<>(entry.getKey(), top, entry.getValue()));
      top += labelHeight + entry.getValue().size() * PITCH + GAP;
    }
    this.height = Math.max(top, 2 * PITCH);
  }

  Drawing drawing(Scale values, List<LegendItem> legend, Marks<T> marks) {
    List<Tick> ticks =
        groups.stream()
            .filter(group -> labelHeight == 0)
            .map(
                g ->
                    new Tick(
                        g.top() + (g.items().size() * PITCH + GAP) / 2.0,
                        Pen.shorten(g.label(), WIDEST_AT_LEFT)))
            .toList();
    return new Drawing(
        values,
        new Scale("", false, 0, height, ticks),
        Drawing.Layout.ROWS,
        height,
        legend,
        pen -> paint(pen, marks));
  }

  private void paint(Pen pen, Marks<T> marks) {
    Rectangle2D area = pen.area();
    for (Group<T> group : groups) {
      double top = pen.y(group.top());
      pen.stroke(
          new Line2D.Double(area.getMinX(), top, area.getMaxX(), top),
          Palette.GRID,
          Palette.HAIRLINE);
      marks.paint(pen, group.items(), group.top() + labelHeight + (GAP + PITCH) / 2);
    }
    references.forEach(pen::verticalLine);
    if (labelHeight > 0) {
      for (Group<T> group : groups) {
        String label = Pen.shorten(group.label(), area.getWidth() - 4);
        double top = pen.y(group.top() + 3);
        pen.fill(
            new Rectangle2D.Double(area.getX(), top, Pen.width(label, Palette.FONT) + 4, PITCH),
            Color.WHITE);
        pen.text(label, area.getX() + 1, top + PITCH / 2.0, Palette.FONT, Palette.INK);
      }
    }
  }
}
