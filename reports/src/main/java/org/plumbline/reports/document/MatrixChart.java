package org.plumbline.reports.document;

import java.util.List;

/**
 * A matrix as a picture, with its first row at the top. An entry that is NaN stays blank.
 *
 * <pre>{@code
 * MatrixChart.weights("Hidden weights", new MatrixChart.Labels("unit", units),
 *     new MatrixChart.Labels("input", inputs), weights).withCaption("After 200 iterations.");
 * }</pre>
 */
public record MatrixChart(
    String title, String caption, Style style, Labels rows, Labels columns, Grid values)
    implements Chart {
  /** How an entry is drawn. */
  public enum Style {
    /** A Hinton diagram: a square whose area is the magnitude and whose colour is the sign. */
    WEIGHTS,
    /** A cell whose shade is the value, in two colours where both signs occur. */
    HEAT_MAP
  }

  /** What the rows or the columns are, and the name of each. */
  public record Labels(String title, List<String> names) {
    /** Copies the list. */
    public Labels {
      names = List.copyOf(names);
    }
  }

  /** Checks that every row and column has a name. */
  public MatrixChart {
    if (values.rows() != rows.names().size() || values.columns() != columns.names().size()) {
      throw new IllegalArgumentException(
          "values must be "
              + rows.names().size()
              + " rows of "
              + columns.names().size()
              + ", but is "
              + values.rows()
              + " of "
              + values.columns());
    }
  }

  /** Returns a weight diagram of {@code values[row][column]}. */
  public static MatrixChart weights(String title, Labels rows, Labels columns, double[][] values) {
    return new MatrixChart(title, "", Style.WEIGHTS, rows, columns, Grid.of(values));
  }

  /** Returns a heat map of {@code values[row][column]}. */
  public static MatrixChart heatMap(String title, Labels rows, Labels columns, double[][] values) {
    return new MatrixChart(title, "", Style.HEAT_MAP, rows, columns, Grid.of(values));
  }

  /** Returns this chart with the sentences that say how to read it. */
  public MatrixChart withCaption(String text) {
    return new MatrixChart(title, text, style, rows, columns, values);
  }
}
