package org.plumbline.reports.document;

import java.util.List;

/**
 * A Hinton diagram, with its first row at the top: each entry is a square whose area is its
 * magnitude and whose colour is its sign. An entry that is NaN stays blank.
 *
 * <pre>{@code
 * MatrixChart.weights("Hidden weights", new MatrixChart.Labels("unit", units),
 *     new MatrixChart.Labels("input", inputs), weights).withCaption("After 200 iterations.");
 * }</pre>
 */
public record MatrixChart(String title, String caption, Labels rows, Labels columns, Grid values)
    implements Chart {
  /** What the rows or the columns are, and the name of each. */
  public record Labels(String title, List<String> names) {
    /** Copies the list. */
    public Labels {
      names = List.copyOf(names);
    }
  }

  /** Checks that every row and column has a name. */
  public MatrixChart {
    values.requireShape(rows.names().size(), columns.names().size());
  }

  /** Returns a weight diagram of {@code values[row][column]}. */
  public static MatrixChart weights(String title, Labels rows, Labels columns, double[][] values) {
    return new MatrixChart(title, "", rows, columns, Grid.of(values));
  }

  /** Returns this chart with the sentences that say how to read it. */
  public MatrixChart withCaption(String text) {
    return new MatrixChart(title, text, rows, columns, values);
  }
}
