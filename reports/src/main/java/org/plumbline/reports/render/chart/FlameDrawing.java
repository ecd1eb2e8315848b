package org.plumbline.reports.render.chart;

import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import org.plumbline.reports.document.Axis;
import org.plumbline.reports.document.FlameGraph;

/** Draws a {@link FlameGraph}, with gains in orange and losses in blue. */
final class FlameDrawing {
  private static final int PITCH = 19;
  private static final double NARROWEST = 0.002;
  private static final double NARROWEST_NAMED = 30;

  private static final class Frame {
    private final Map<String, Frame> callees = new TreeMap<>();
    private double width;
    private double gain;

    int depth(double narrowest) {
      return callees.values().stream()
          .filter(callee -> callee.width > narrowest)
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
      root.width += stack.after();
      for (String name : stack.frames()) {
        frame = frame.callees.computeIfAbsent(name, absent -> new Frame());
        frame.width += stack.after();
      }
      frame.gain += stack.after() - stack.before();
      largestGain = Math.max(largestGain, Math.abs(frame.gain));
    }
  }

  Drawing drawing() {
    int depth = Math.max(2, root.depth(NARROWEST * root.width));
    return new Drawing(
        Scale.fit(
            Axis.linear(chart.quantity()).withRange(0, root.width), DoubleStream.of(0, root.width)),
        new Scale("", false, 0, depth, List.of()),
        Drawing.Layout.MAP,
        PITCH * depth,
        List.of(
            Legend.swatch("gained", colour(largestGain)),
            Legend.swatch("unchanged", colour(0)),
            Legend.swatch("lost", colour(-largestGain))),
        pen -> paint(pen, root, 0, 0));
  }

  private void paint(Pen pen, Frame caller, double start, int level) {
    double left = start;
    for (Map.Entry<String, Frame> entry : caller.callees.entrySet()) {
      Frame frame = entry.getValue();
      if (frame.width > NARROWEST * root.width) {
        Rectangle2D box = new Rectangle2D.Double();
        box.setFrameFromDiagonal(
            pen.x(left), pen.y(level), pen.x(left + frame.width) - 0.5, pen.y(level + 1) + 1);
        pen.fill(box, colour(frame.gain));
        if (box.getWidth() > NARROWEST_NAMED) {
          String name = entry.getKey();
          if (Pen.width(name, Palette.FONT) > box.getWidth()) {
            name = Pen.shorten(name.substring(name.lastIndexOf('.') + 1), box.getWidth());
          }
          pen.text(name, box.getX() + 2, box.getCenterY(), Palette.SMALL_FONT, Palette.INK);
        }
        paint(pen, frame, left, level + 1);
      }
      left += frame.width;
    }
  }

  private Color colour(double gain) {
    double share = Math.abs(gain) / largestGain;
    return share < 0.1
        ? Palette.GRID
        : Palette.tint(Palette.colour(gain > 0 ? 1 : 0), 0.15 + 0.55 * share);
  }
}
