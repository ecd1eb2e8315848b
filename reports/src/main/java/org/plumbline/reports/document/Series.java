package org.plumbline.reports.document;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.Validate;

/**
 * Points of an {@link XyChart}, joined in the order given. Series of one name share a colour and a
 * legend entry, so a line can go with its own points; the empty name has no entry. Colours follow
 * the order in which names first appear, so keep that order from chart to chart.
 */
public record Series(String name, Style style, Spread spread, List<Point> points) {
  /** How the points are drawn. */
  public enum Style {
    LINE,
    DASHED,
    POINTS,
    LINE_AND_POINTS,
    /** Each value holds until the next x. */
    STEPS
  }

  /** How each point's low and high are drawn. */
  public enum Spread {
    NONE,
    BAND,
    ERROR_BARS
  }

  /** A point; without a spread, low and high are NaN. */
  public record Point(double x, double y, double low, double high) {}

  /** Copies the list. */
  public Series {
    points = List.copyOf(points);
  }

  /** Returns a solid line. */
  public static Series line(String name, double[] x, double[] y) {
    return of(name, Style.LINE, x, y);
  }

  /** Returns a dashed line, which suits a prediction or a guide. */
  public static Series dashed(String name, double[] x, double[] y) {
    return of(name, Style.DASHED, x, y);
  }

  /** Returns separate points. */
  public static Series points(String name, double[] x, double[] y) {
    return of(name, Style.POINTS, x, y);
  }

  /** Returns a line with its points marked. */
  public static Series lineAndPoints(String name, double[] x, double[] y) {
    return of(name, Style.LINE_AND_POINTS, x, y);
  }

  /** Returns a staircase in which each value holds until the next x. */
  public static Series steps(String name, double[] x, double[] y) {
    return of(name, Style.STEPS, x, y);
  }

  /** Returns this series over a shaded band from {@code low} to {@code high}. */
  public Series withBand(double[] low, double[] high) {
    return with(Spread.BAND, low, high);
  }

  /** Returns this series with a bar from {@code low} to {@code high} at each point. */
  public Series withErrorBars(double[] low, double[] high) {
    return with(Spread.ERROR_BARS, low, high);
  }

  private static Series of(String name, Style style, double[] x, double[] y) {
    Validate.isTrue(y.length == x.length, "x and y differ in length");
    List<Point> points =
        IntStream.range(0, x.length)
            .mapToObj(k -> new Point(x[k], y[k], Double.NaN, Double.NaN))
            .toList();
    return new Series(name, style, Spread.NONE, points);
  }

  private Series with(Spread newSpread, double[] low, double[] high) {
    Validate.isTrue(
        low.length == points.size() && high.length == low.length,
        "each point needs one low and one high");
    List<Point> spreadPoints =
        IntStream.range(0, points.size())
            .mapToObj(k -> new Point(points.get(k).x(), points.get(k).y(), low[k], high[k]))
            .toList();
    return new Series(name, style, newSpread, spreadPoints);
  }
}
