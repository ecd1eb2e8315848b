package org.plumbline.reports.document;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A forest plot: one line a category, with an estimate, its interval and, if wanted, the raw
 * samples. It grows with its rows, so keep to about 60.
 *
 * <pre>{@code
 * IntervalChart.builder("Time per call", Axis.log("ns"))
 *     .add(IntervalChart.Row.of("parse", 51, 49, 53).inGroup("old").withDots(oldForks))
 *     .add(IntervalChart.Row.of("parse", 60, 58, 62).inGroup("new").withDots(newForks))
 *     .build();
 * }</pre>
 */
public record IntervalChart(
    String title, String caption, Axis axis, List<Row> rows, List<Reference> references)
    implements Chart {
  /** Copies the lists. */
  public IntervalChart {
    rows = List.copyOf(rows);
    references = List.copyOf(references);
  }

  /**
   * An estimate. Rows of one label stand together, one below the other.
   *
   * @param group sets the colour and the legend entry; empty for none
   * @param low the interval's lower end, or NaN where there is no interval
   * @param tone sets the colour instead, unless it is neutral
   * @param dots the samples behind the estimate
   */
  public record Row(
      String label,
      String group,
      double value,
      double low,
      double high,
      Tone tone,
      List<Double> dots) {
    /** Copies the list. */
    public Row {
      dots = List.copyOf(dots);
    }

    /** Returns an estimate with its interval. */
    public static Row of(String label, double value, double low, double high) {
      return new Row(label, "", value, low, high, Tone.NEUTRAL, List.of());
    }

    /** Returns a value that has no interval. */
    public static Row of(String label, double value) {
      return of(label, value, Double.NaN, Double.NaN);
    }

    /** Returns this row in the colour of a group, such as "old" or "vector". */
    public Row inGroup(String name) {
      return new Row(label, name, value, low, high, tone, dots);
    }

    /** Returns this row in the colour of a verdict. */
    public Row withTone(Tone newTone) {
      return new Row(label, group, value, low, high, newTone, dots);
    }

    /** Returns this row with its samples, such as every fork. */
    public Row withDots(double... samples) {
      return new Row(label, group, value, low, high, tone, Arrays.stream(samples).boxed().toList());
    }
  }

  /** Starts a chart whose values run along the given axis. */
  public static Builder builder(String title, Axis axis) {
    return new Builder(title, axis);
  }

  /** Collects rows, from the top down. */
  public static final class Builder {
    private final String title;
    private final Axis axis;
    private final List<Row> rows = new ArrayList<>();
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

    /** Adds a row. */
    public Builder add(Row row) {
      rows.add(row);
      return this;
    }

    /** Adds a reference line, such as a ratio of 1. */
    public Builder reference(double at, String label) {
      references.add(new Reference(at, label));
      return this;
    }

    /** Returns the chart. */
    public IntervalChart build() {
      return new IntervalChart(title, caption, axis, rows, references);
    }
  }
}
