package org.plumbline.reports.render.chart;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import org.plumbline.reports.document.Axis;

/**
 * An axis fitted to its data. Its ends and ticks are positions: the values themselves, or their
 * decimal logarithms.
 */
record Scale(String label, boolean logarithmic, double low, double high, List<Tick> ticks) {
  /** Keeps the length of an axis finite. */
  private static final double FARTHEST = 1e307;

  private static final double MARGIN = 0.04;

  record Tick(double position, String label) {}

  /**
   * Returns the scale that shows all of the values, with a margin at each end that is not fixed.
   */
  static Scale fit(Axis axis, DoubleStream values) {
    double[] shown = values.filter(axis::canShow).toArray();
    boolean log = axis.logarithmic();
    DoubleSummaryStatistics seen =
        DoubleStream.of(shown).map(v -> position(v, log)).summaryStatistics();
    boolean fixedLow = axis.canShow(axis.min());
    boolean fixedHigh = axis.canShow(axis.max());
    double low = fixedLow ? position(axis.min(), log) : shown.length == 0 ? 0 : seen.getMin();
    double high = fixedHigh ? position(axis.max(), log) : shown.length == 0 ? 1 : seen.getMax();
    double size = log ? 1 : Math.max(Math.abs(low), Math.abs(high));
    if (high - low > Math.max(1e-12 * size, 1e-300)) {
      double margin = MARGIN * (high - low);
      low -= fixedLow ? 0 : margin;
      high += fixedHigh ? 0 : margin;
    } else {
      double room = size < 1e-290 ? 1 : size / 4;
      double centre = fixedHigh && !fixedLow ? high : low;
      low = fixedLow && !fixedHigh ? centre : centre - room;
      high = centre + room;
    }
    boolean whole = shown.length > 0 && DoubleStream.of(shown).allMatch(v -> v == Math.rint(v));
    return new Scale(
        axis.label(),
        log,
        low,
        high,
        log ? Ticks.logarithmic(low, high) : Ticks.linear(low, high, whole));
  }

  /** Returns where the value lies; on a logarithmic scale zero and less lie beyond the low end. */
  double position(double value) {
    return position(value, logarithmic);
  }

  /** Returns how far along the axis a position lies: 0 at its low end, 1 at its high one. */
  double share(double position) {
    return (position - low) / (high - low);
  }

  private static double position(double value, boolean logarithmic) {
    double position = logarithmic ? Math.log10(Math.max(0, value)) : value;
    return Math.max(-FARTHEST, Math.min(FARTHEST, position));
  }
}
