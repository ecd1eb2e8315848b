package org.plumbline.reports.document;

import java.util.ArrayList;
import java.util.List;

/**
 * Horizontal bars from zero, grouped by label. A bar's length means nothing on a logarithmic axis,
 * so use an {@link IntervalChart} for values of many sizes.
 *
 * <pre>{@code
 * BarChart.builder("Work", "passes")
 *     .bar("bpq", "gradients", 150).bar("bpq", "curvatures", 150).bar("bp", "gradients", 4000)
 *     .build();
 * }</pre>
 */
public record BarChart(
    String title, String caption, Axis axis, List<Bar> bars, List<Reference> references)
    implements Chart {
  /** Copies the lists. */
  public BarChart {
    bars = List.copyOf(bars);
    references = List.copyOf(references);
  }

  /** One bar. Its group sets the colour and the legend entry, and may be empty. */
  public record Bar(String label, String group, double value) {}

  /** Starts a chart whose values are of the named quantity. */
  public static Builder builder(String title, String quantity) {
    return new Builder(title, Axis.linear(quantity));
  }

  /** Collects bars, from the top down. */
  public static final class Builder {
    private final String title;
    private final Axis axis;
    private final List<Bar> bars = new ArrayList<>();
    private final List<Reference> references = new ArrayList<>();
    private String caption = "";

    private Builder(String title, Axis axis) {
      this.title = title;
      this.axis = axis;
    }

    /** Sets the sentences that say how to read the chart. */
    public Builder caption(String text) {
      caption = text;
      return this;
    }

    /** Adds a bar that belongs to no group. */
    public Builder bar(String label, double value) {
      return bar(label, "", value);
    }

    /** Adds a bar in its group's colour. */
    public Builder bar(String label, String group, double value) {
      bars.add(new Bar(label, group, value));
      return this;
    }

    /** Adds a reference line. */
    public Builder reference(double at, String label) {
      references.add(new Reference(at, label));
      return this;
    }

    /** Returns the chart. */
    public BarChart build() {
      return new BarChart(title, caption, axis, bars, references);
    }
  }
}
