package org.plumbline.reports.render.chart;

import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.FlameGraph;
import org.plumbline.reports.document.Numbers;
import org.plumbline.reports.render.chart.Plot.LegendEntry;

/**
 * Draws a {@link FlameGraph} across the page, with gains in orange and losses in blue. A frame
 * under the pointer tells its whole name and its amounts.
 */
final class FlameDrawing {
  private static final int WIDTH = 1040;
  private static final int PITCH = 19;
  private static final double NARROWEST = 0.002;
  private static final double NARROWEST_NAMED = 30;

  /** A method as one chain of callers reached it. */
  private static final class Frame {
    private final Map<String, Frame> callees = new TreeMap<>();
    private double before;
    private double after;
    private double ownGain;

    int depth(double narrowest) {
      return callees.values().stream()
          .filter(callee -> callee.after > narrowest)
          .mapToInt(callee -> 1 + callee.depth(narrowest))
          .max()
          .orElse(0);
    }
  }

  private final FlameGraph chart;
  private final Frame root = new Frame();
  private double largestGain = Double.MIN_NORMAL;

  FlameDrawing(FlameGraph chart) {
    this.chart = chart;
    for (FlameGraph.Stack stack : chart.stacks()) {
      Frame frame = root;
      root.after += stack.after();
      for (String name : stack.frames()) {
        frame = frame.callees.computeIfAbsent(name, absent -> new Frame());
        frame.before += stack.before();
        frame.after += stack.after();
      }
      frame.ownGain += stack.after() - stack.before();
      largestGain = Math.max(largestGain, Math.abs(frame.ownGain));
    }
  }

  Plot draw() {
    int depth = Math.max(1, root.depth(NARROWEST * root.after));
    Axis amounts = Axis.linear(chart.quantity()).withRange(0, root.after);
    Scale x = Scale.fit(amounts, DoubleStream.of(root.after));
    Scale y = new Scale("", false, 0, depth, List.of());
    List<LegendEntry> legend =
        List.of(
            LegendEntry.of("gained", Palette.colour(1), Palette.SQUARE),
            LegendEntry.of("unchanged", Palette.RULE, Palette.SQUARE),
            LegendEntry.of("lost", Palette.colour(0), Palette.SQUARE));
    Plot plot = new Plot(x, y, Plot.Arrangement.MAP, WIDTH, PITCH * depth, legend);
    paintCallees(plot, root, 0, 0);
    return plot;
  }

  private void paintCallees(Plot plot, Frame caller, double start, int level) {
    double left = start;
    for (Map.Entry<String, Frame> entry : caller.callees.entrySet()) {
      Frame frame = entry.getValue();
      if (frame.after > NARROWEST * root.after) {
        double width = plot.x(left + frame.after) - plot.x(left) - 1;
        Rectangle2D box = new Rectangle2D.Double(plot.x(left), plot.y(level + 1), width, PITCH - 1);
        paint(plot.marks().add("g"), entry.getKey(), frame, box);
        paintCallees(plot, frame, left, level + 1);
      }
      left += frame.after;
    }
  }

  private void paint(Svg group, String name, Frame frame, Rectangle2D box) {
    String amounts = Numbers.significant(frame.before) + " to " + Numbers.significant(frame.after);
    group.add("title").content(name + ": from " + amounts + " " + chart.quantity());
    double share = Math.abs(frame.ownGain) / largestGain;
    String colour = share < 0.1 ? Palette.RULE : Palette.colour(frame.ownGain > 0 ? 1 : 0);
    group.box(box, colour).set("opacity", 0.35 + 0.35 * share);
    if (box.getWidth() > NARROWEST_NAMED) {
      boolean fits = TextWidth.of(name) <= box.getWidth();
      String shown =
          TextWidth.shorten(
              fits ? name : name.substring(name.lastIndexOf('.') + 1), box.getWidth());
      group
          .text(shown, box.getX() + 2, box.getCenterY(), "start", Palette.INK)
          .set("font-size", 12);
    }
  }
}
