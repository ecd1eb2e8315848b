package org.plumbline.reports.document;

import java.util.ArrayList;
import java.util.List;

/**
 * Curves and points over two numeric axes.
 *
 * <pre>{@code
 * XyChart.builder("Learning curves", Axis.linear("iteration"), Axis.log("objective"))
 *     .add(Series.line("bpq", iterations, medians).withBand(lower, upper))
 *     .horizontalLine(1e-3, "target")
 *     .caption("Median and quartiles of 20 starts.")
 *     .build();
 * }</pre>
 */
public record XyChart(
    String title,
    String caption,
    Axis x,
    Axis y,
    List<Series> series,
    List<Reference> verticalLines,
    List<Reference> horizontalLines,
    List<Marker> markers)
    implements Chart {
  /** Copies the lists. */
  public XyChart {
    series = List.copyOf(series);
    verticalLines = List.copyOf(verticalLines);
    horizontalLines = List.copyOf(horizontalLines);
    markers = List.copyOf(markers);
  }

  /** Starts a chart. */
  public static Builder builder(String title, Axis x, Axis y) {
    return new Builder(title, x, y);
  }

  /** Collects what is drawn. */
  public static final class Builder {
    private final String title;
    private final Axis x;
    private final Axis y;
    private final List<Series> series = new ArrayList<>();
    private final List<Reference> verticalLines = new ArrayList<>();
    private final List<Reference> horizontalLines = new ArrayList<>();
    private final List<Marker> markers = new ArrayList<>();
    private String caption = "";

    private Builder(String title, Axis x, Axis y) {
      this.title = title;
      this.x = x;
      this.y = y;
    }

    /** Sets the sentences that say how to read the chart. */
    public Builder caption(String text) {
      caption = text;
      return this;
    }

    /** Adds a series. Up to 11 names get a look of their own. */
    public Builder add(Series next) {
      series.add(next);
      return this;
    }

    /** Adds a reference line at one x. */
    public Builder verticalLine(double at, String label) {
      verticalLines.add(new Reference(at, label));
      return this;
    }

    /** Adds a reference line at one y. */
    public Builder horizontalLine(double at, String label) {
      horizontalLines.add(new Reference(at, label));
      return this;
    }

    /** Singles out a point. */
    public Builder marker(double atX, double atY, String label, Tone tone) {
      markers.add(new Marker(atX, atY, label, tone));
      return this;
    }

    /** Returns the chart. */
    public XyChart build() {
      return new XyChart(title, caption, x, y, series, verticalLines, horizontalLines, markers);
    }
  }
}
