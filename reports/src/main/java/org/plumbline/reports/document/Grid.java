package org.plumbline.reports.document;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import org.apache.commons.lang3.Validate;

/** An immutable rectangle of numbers. */
public final class Grid {
  private final double[][] values;

  private Grid(double[][] values) {
    this.values = values;
  }

  /** Returns a copy of {@code values[row][column]}, which must have at least one entry. */
  public static Grid of(double[][] values) {
    Validate.isTrue(values.length > 0 && values[0].length > 0, "the grid is empty");
    int columns = values[0].length;
    Validate.isTrue(
        Arrays.stream(values).allMatch(row -> row.length == columns), "the rows differ in length");
    return new Grid(Arrays.stream(values).map(double[]::clone).toArray(double[][]::new));
  }

  void requireShape(int rows, int columns) {
    Validate.isTrue(
        rows() == rows && columns() == columns, "the grid must be %s by %s", rows, columns);
  }

  /** Returns the number of rows. */
  public int rows() {
    return values.length;
  }

  /** Returns the number of columns. */
  public int columns() {
    return values[0].length;
  }

  /** Returns one entry. */
  public double at(int row, int column) {
    return values[row][column];
  }

  /** Returns every entry, row by row. */
  public DoubleStream stream() {
    return Arrays.stream(values).flatMapToDouble(Arrays::stream);
  }
}
